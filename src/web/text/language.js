/** @import { Names } from "../api/types.js" */
import { recall } from "../storage.js";
import { english } from "./en.js";
import { chinese } from "./zh.js";

const preferences = [recall("language") ?? [], navigator.languages].flat();

/** The user's own choice, or else the first of the browser's languages that the client speaks. */
export const language = preferences.find((tag) => /^(en|zh)\b/.test(tag))?.startsWith("zh") ? "zh" : "en";

export const say = language === "zh" ? chinese : english;

/** @type {(named: {names: Names}) => string} */
export const localName = ({ names }) => names[language];

/** @type {(glossary: Record<string, string>, id: string) => string} A newer server's ids are shown as they come. */
export const term = (glossary, id) => (Object.hasOwn(glossary, id) ? glossary[id] : id.replaceAll("_", " "));
