// The one list of games. The server does not compile if one of its games is missing here.

export { xiangqi } from "./xiangqi/kit.js";
export { gomoku } from "./gomoku/kit.js";
export { connect6 } from "./connect6/kit.js";
export { morris } from "./morris/kit.js";
export { junqi } from "./junqi/kit.js";
