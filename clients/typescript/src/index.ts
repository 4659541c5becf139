export type { paths } from "./api.js";
export { play, runBot, type BotOptions, type Chooser } from "./bot.js";
export { Client, Refused, type ClientOptions, type Schemas, type View } from "./client.js";
export { watch } from "./sockets.js";
