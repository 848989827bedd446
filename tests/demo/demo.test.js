// One process, so that the tests share one browser.

import "./main-flows.test.js";
import "./feed-faults.js";
import "./log-faults.js";
import "./gpu.js";
import "./looks.js";
import "../../bench/demo/large.js";
