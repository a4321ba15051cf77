// The campaign's page only listens.

import { connect } from "./connection.js";

connect();
