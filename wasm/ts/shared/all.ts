// esbuild makes a chunk for each set of entry points that reach a file, and each chunk is a request. So every entry
// point imports this file, which keeps the shared code in one chunk.

import "./bandit/base.js";
import "./log.js";
