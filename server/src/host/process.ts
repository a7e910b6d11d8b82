// The one place that starts a program.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { printMegabytes } from "../audit/limits";
import { Refusal } from "../audit/refusal";
import { Interruption } from "../evidence/repository";

export interface RunOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  milliseconds: number;
  outputBytes: number;
  signal?: AbortSignal;
}

export interface Finished {
  status: number;
  stdout: Buffer;
  stderr: string;
}

export class NotInstalled extends Refusal {}

const running = new Set<{ kill(signal: NodeJS.Signals): void }>();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

export function run(program: string, args: string[], options: RunOptions): Promise<Finished> {
  const name = basename(program, ".exe");
  return new Promise((resolve, reject) => {
    const { cwd, env, input, signal } = options;
    const child = spawn(program, args, {
      cwd,
      env,
      signal,
      killSignal: "SIGKILL",
      windowsHide: true,
      stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    });
    running.add(child);
    const stop = (reason: string): void => {
      reject(new Refusal(`${name} ${reason}`));
      child.kill("SIGKILL");
    };
    const timer = setTimeout(
      () => stop(`took longer than the limit of ${options.milliseconds / 1000} s`),
      options.milliseconds,
    );

    const chunks: Buffer[] = [];
    let size = 0;
    let stderr = "";
    child.stdout?.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= options.outputBytes) chunks.push(chunk);
      else stop(`printed more than the limit of ${printMegabytes(options.outputBytes)}`);
    });
    child.stderr?.on("data", (chunk: Buffer) => {
      if (stderr.length < 2000) stderr += chunk;
    });
    // A program that stops reading has failed, and its exit says so.
    child.stdin?.on("error", () => undefined).end(input);
    child.on("error", (error: NodeJS.ErrnoException) => {
      // A working directory that is gone gives the same code as a program that is.
      if (error.code !== "ENOENT") reject(new Interruption(`${name} could not run: ${error.message}`));
      else if (existsSync(cwd)) reject(new NotInstalled(`${name} is not installed`));
      else reject(new Interruption(`${name} could not run: ${cwd} is gone`));
    });
    child.on("close", (status, killedBy) => {
      clearTimeout(timer);
      running.delete(child);
      if (status === null) reject(new Interruption(`${name} was stopped by ${killedBy}`));
      else resolve({ status, stdout: Buffer.concat(chunks), stderr });
    });
  });
}
