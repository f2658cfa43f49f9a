import type { Commands } from "../tool.ts";

export const commands: Commands = {
  passwords: {
    "mysql mariadb": "-p",
    "mongo cqlsh cypher-shell beeline nodetool": "-p ?",
    "redis-cli valkey-cli": "-a ",
    "sqlcmd bcp osql tsql mssql-cli mosquitto_": "-P ?",
    "sqlplus sqlldr expdp impdp": "\\w+/(?=\\S+@)",
  },
  runners: "createdb dropdb pg_dump pg_restore pg_ctl mysqldump dbmate flyway liquibase sqlx",
  clients: {
    psql: { work: "-c -f -l -Atc -tAc -tc -Xc -qc -qf --command --file --list <" },
    "mysql mariadb": { work: "-e -Ne -Be -se --execute <" },
    mongosh: { work: "-f --eval --file <", prompts: "--shell" },
    sqlite3: { work: "<" },
    "redis-cli valkey-cli": { work: "ping PING --eval --pipe <", values: "-h -p -n -u -a -s" },
  },
  prompts: "psql mysql sqlite3 redis-cli",
};
