"""The experiment: does a shared world delay the loop of death?"""
