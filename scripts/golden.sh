# shellcheck shell=bash
need_data_peers
"$PEERS_PYTHON" tests/peers/data_peers.py golden tests/golden/data
