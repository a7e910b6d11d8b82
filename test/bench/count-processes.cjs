// Preloaded into the server: notes each program that it starts.
const childProcess = require("node:child_process");
const { appendFileSync } = require("node:fs");

const { spawn } = childProcess;
childProcess.spawn = (program, ...rest) => {
  appendFileSync(process.env.PROCESS_LOG, `${program}\n`);
  return spawn(program, ...rest);
};
