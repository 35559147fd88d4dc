// The page, used as people use it. One browser serves all the scenarios.

import "./access.js";
import "./engines.js";
import "./files.js";
import "./input.js";
import "./playing.js";
import "./reading.js";
import "./site.js";
import "./work.js";
