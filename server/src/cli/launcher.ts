#!/usr/bin/env node
import { join } from "node:path";
import { runCached } from "../host/code-cache";

runCached(join(__dirname, "commands.js"));
