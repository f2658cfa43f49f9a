import type { Commands } from "../tool.ts";

export const commands: Commands = {
  passwords: {
    "mysql mariadb": "-p",
    "mongo cqlsh cypher-shell beeline nodetool": "-p ?",
    "redis-cli valkey-cli": "-a ",
    "sqlcmd bcp osql tsql mssql-cli mosquitto_": "-P ?",
    "sqlplus sqlldr expdp impdp": "\\w+/(?=\\S+@)",
  },
  prompts: "psql mysql sqlite3 redis-cli",
};
