# shellcheck shell=bash
need_data_peers
"$PEERS_PYTHON" -m tests.peers.golden tests/golden/data
