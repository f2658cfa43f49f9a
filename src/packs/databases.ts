import type { Pack } from "./pack.ts";

export const databases: Pack = {
  passwords: {
    "mysql mariadb": "-p",
    "mongo cqlsh cypher-shell beeline nodetool": "-p ?",
    "redis-cli valkey-cli": "-a ",
    "sqlcmd bcp osql tsql mssql-cli mosquitto_": "-P ?",
    "sqlplus sqlldr expdp impdp": "\\w+/(?=\\S+@)",
  },
};
