#!/usr/bin/env bash
# Start a real local model and play 20 turns against it. With a command after the folder, run that instead.
#   bash tests/local_model.sh FOLDER [COMMAND...]
# The first use fills FOLDER with llama.cpp and SmolLM2-360M-Instruct, and needs micromamba.
set -euo pipefail
folder=${1:?name a folder for the model and its server}
shift
port=${PORT:-8092}

[ -x "$folder/llama/bin/llama-server" ] || micromamba create -y -p "$folder/llama" -c conda-forge 'llama.cpp=7700=cpu*'
if [ ! -f "$folder/smol.gguf" ]; then
    python3 -m venv "$folder/convert"
    "$folder/convert/bin/pip" install torch==2.13.0 transformers sentencepiece gguf
    "$folder/convert/bin/hf" download HuggingFaceTB/SmolLM2-360M-Instruct --local-dir "$folder/smol" \
        --include '*.json' --include '*.safetensors' --include merges.txt
    "$folder/convert/bin/python" "$folder/llama/bin/convert_hf_to_gguf.py" "$folder/smol" \
        --outtype q8_0 --outfile "$folder/smol.gguf"
fi

# Four slots keep the prompt of each seat in each arm cached.
MKL_NUM_THREADS=${THREADS:-1} "$folder/llama/bin/llama-server" -m "$folder/smol.gguf" --host 127.0.0.1 --port "$port" \
    -c 16384 -np 4 -t "${THREADS:-1}" -fa off -ctk f32 -ctv f32 --cache-ram 0 > "$folder/server.log" 2>&1 &
server=$!
trap 'kill $server' EXIT
until curl -sf "127.0.0.1:$port/health" > /dev/null; do
    kill -0 $server 2> /dev/null || { tail "$folder/server.log" >&2; exit 2; }
    sleep 1
done

export ANTHROPIC_BASE_URL="http://127.0.0.1:$port" ANTHROPIC_API_KEY=local
if [ $# -gt 0 ]; then "$@"; else python "$(dirname "$0")/local_model.py"; fi
