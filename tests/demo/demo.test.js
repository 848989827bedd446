// One process, so that the tests share one browser.

import "./feed.js";
import "./log.js";
import "./gpu.js";
import "../../bench/demo/large.js";
