// Tests, and the programs that they start, see nothing of the terminal that they were started from.
for (const name of Object.keys(process.env)) {
  if (/TERM|COLOR|^(TMUX|STY|SSH|VTE|KONSOLE)/.test(name)) Reflect.deleteProperty(process.env, name);
}
