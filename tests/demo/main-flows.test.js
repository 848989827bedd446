// What also runs in Firefox.

import "./feed.js";
import "./log.js";
import "./race.js";
