export * from "./recall/hint.ts";
