#!/usr/bin/env node
/* global process */
import { load } from '../dist/js/launch.js';

await load().main(process.argv.slice(2));
