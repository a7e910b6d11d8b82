import { setFlagsFromString } from "node:v8";
import { serve } from "./server";

// Each keystroke leaves a parsed audit behind, and by default the heap may grow fourfold before they are collected.
setFlagsFromString("--heap-growing-percent=30");
serve();
