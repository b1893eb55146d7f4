#!/usr/bin/env node
// The `life` command starts here, as CommonJS, since Node's loader of ES modules alone takes longer than a short run.
import { compileCommand } from './bundle.js';

compileCommand(__dirname, process.argv[2]).start();
