import type { FailureClass } from "../finding.ts";

/** How strongly a phrase says that its line reports trouble. */
export const SURE = 3;
const LIKELY = 2;
export const FAINT = 1;

export interface Meaning {
  strength: number;
  class: FailureClass;
}

/** Lower-case phrases separated by commas. */
export const VOCABULARY: (Meaning & { phrases: string })[] = [
  {
    strength: SURE,
    class: "denied",
    phrases:
      "permission denied,access denied,is denied,not permitted,read-only file system,eacces,eperm,erofs," +
      "permission error",
  },
  {
    strength: LIKELY,
    class: "denied",
    phrases: "denied,forbidden,insufficient privileges,must be root,are you root,not writable",
  },
  {
    strength: SURE,
    class: "missing_target",
    phrases:
      "command not found,no rule to,missing script,unknown command,no makefile found,script not found," +
      "task not found,executable file not,unrecognized subcommand,unknown subcommand",
  },
  {
    strength: LIKELY,
    class: "missing_target",
    phrases: "unknown target,unknown task,no such command,not a git command,unknown lifecycle phase,how to build",
  },
  {
    strength: SURE,
    class: "bad_arguments",
    phrases:
      "unrecognized option,unrecognized arguments,unknown option,invalid option,illegal option,bad option," +
      "unknown flag,unknown argument,unexpected argument,no such option,invalid choice,missing operand," +
      "arguments are required,requires an argument,flag provided but,unrecognized command-line option,invalid flag," +
      "missing file operand,missing destination file,missing required argument,too many arguments," +
      "is a directory,not a directory,unknown primary,accepts at most",
  },
  {
    strength: SURE,
    class: "timeout",
    phrases:
      "timed out,etimedout,deadline exceeded,timeout error,timeout exception,timeout expired,timeout exceeded," +
      "exceeded timeout,timeout of,i/o timeout",
  },
  { strength: FAINT, class: "timeout", phrases: "timeout" },
  {
    strength: SURE,
    class: "network",
    phrases:
      "connection refused,connection reset,could not connect,couldn't connect,cannot connect,can't connect," +
      "failed to connect,unable to connect,resolve host,resolve hostname,name resolution,service not known," +
      "no such host,unknown host,is unreachable,no route to,econnrefused,econnreset,enotfound,eai_again," +
      "ehostunreach,enetunreach,socket hang up,bad gateway,service unavailable,connection error," +
      "translate host name,certificate verify failed",
  },
  { strength: LIKELY, class: "network", phrases: "disconnected,unreachable,connection closed,cannot reach" },
  {
    strength: SURE,
    class: "unauthorized",
    phrases:
      "unauthorized,authentication failed,authentication required,invalid credentials,bad credentials," +
      "not authorized,unauthenticated,token expired,invalid token,not logged in,invalid api key",
  },
  {
    strength: SURE,
    class: "not_found",
    phrases:
      "no such,enoent,no module named,does not exist,doesn't exist,can't locate,unable to locate,no matching," +
      "not installed,no matches found,unknown revision",
  },
  {
    strength: LIKELY,
    class: "not_found",
    phrases:
      "not found,cannot find,can't find,could not find,couldn't find,unable to find,cannot load such," +
      "could not resolve,cannot resolve,can't resolve,failed to resolve,not available,is unavailable,unresolved," +
      "no package,did not match",
  },
  {
    strength: SURE,
    class: "failed",
    phrases:
      "segmentation fault,bus error,illegal instruction,floating point exception,access violation,out of memory," +
      "no space left,already in use,already allocated,stack overflow,syntax error,parse error,unbound variable,is not defined," +
      "uncaught,unhandled,caught exception,double free,already exists,too many open," +
      "directory not empty,file exists",
  },
  {
    strength: LIKELY,
    class: "failed",
    phrases:
      "cannot,can't,could not,couldn't,unable to,failed,failure,fails,error,fatal,panic,exception,invalid,illegal," +
      "unknown,unexpected,unrecognized,unrecognised,undefined,unsupported,missing,malformed,corrupt,corrupted," +
      "mismatch,incompatible,refused,refusing,rejected,exceeded,exceeds,killed,crashed,conflict,violates,violation," +
      "is not a,is not set,must be,not allowed,not supported,unterminated,unmatched,undeclared,duplicate,bad,wrong," +
      "incorrect,expired,broken,never defined,out of range,is required,not running,out of date," +
      "not been declared,not declared,not defined,not recognized,not recognised,not exported,not valid,not expected,not a valid,attempt to,unbound,abort",
  },
  {
    strength: FAINT,
    class: "failed",
    phrases:
      "no,not,must,should,please,required,requires,needs,expected,expecting,too,never,don't,doesn't,isn't,won't," +
      "didn't,stale,outdated,locked,lost,empty,would,longer than,nothing",
  },
];

/** Words that name no subject. A line of these alone only says that something failed. */
export const GENERIC =
  " a an the of in on to for with and or was were is are has have had been be it its this that there some one more all " +
  "due because previous above below see details log logs output total found occurred detected encountered generated " +
  "error errors err fatal fail fails failed failing failure failures warning warnings problem problems issue issues " +
  "exit exited exiting returned status code non-zero nonzero non zero result abort aborted aborting stop stopped terminated " +
  "build builds compilation compile command commands process job task tasks step script run runs ran running execution check checks checked " +
  "test tests suite suites spec specs example examples assertions file files source passed passing pass ok skipped skips pending " +
  "ignored deselected cancelled todo snapshots finished completed done summary short info following lint linting " +
  "s ms sec seconds time unsuccessful successfully stack trace traceback backtrace exception halted reported no out " +
  "building terminating ended went wrong something happened oh oops termination stopping compiling exitcode " +
  "when while during checking style fix fixed them then try again correct please end here help at line runtime compiled bailing giving up quitting now unhandled undefined executing ";
