#!/usr/bin/env node
import { Command, CommanderError, Option } from '@commander-js/extra-typings';
import { description, version } from '../package.json' with { type: 'json' };
import { messageOf } from '../shared/errors.ts';
import { MAX_PARALLEL } from '../shared/limits.ts';
import { connectCommand } from './commands/connect.ts';
import { mcpCommand } from './commands/mcp.ts';
import { openCommand } from './commands/open.ts';
import { runCommand } from './commands/run.ts';
import { EXIT, exitCodeOf } from './exit-codes.ts';
import { parseUrl, wholeNumberUpTo, withAgentFlags, withBrowserFlags } from './flags.ts';
import { say } from './terminal.ts';

// A reader that has gone, such as `head`, is no reason for a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

let exitCode: number = EXIT.done;

const program = new Command('errand')
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text) => say(text.trim().replace(/^error/, 'errand')) });

withBrowserFlags(program.command('open').argument('[url]', 'a page to show', parseUrl))
  .description('open a browser with the extension loaded')
  .action(async (url, flags) => {
    exitCode = await openCommand(url, flags);
  });

withAgentFlags(
  program
    .command('run')
    .argument('<task>', 'what to do, in your own words')
    .option('--url <url>', 'the page to start on; its site is granted', parseUrl)
    .option('--save <file>', 'write the finished task as a workflow')
    .option('--json', 'print one JSON object with the status and the output'),
)
  .description('run one task and print the answer')
  .action(async (task, flags) => {
    exitCode = await runCommand(task, flags);
  });

withAgentFlags(
  program
    .command('workflow')
    .argument('<file>', 'a workflow file')
    .option('--input <json>', 'its input, as a JSON object; with --rows, the inputs that have no column')
    .option('--rows <file>', 'run once for each row of a CSV or XLSX file')
    .option('--parallel <n>', 'how many tabs work on the rows', wholeNumberUpTo(MAX_PARALLEL))
    .option('--out <file>', 'write the results to a .csv, .xlsx or .json file')
    .option('--resume', 'go on with an unfinished batch; rows whose outcome is unknown are left alone')
    .addOption(new Option('--restart', 'send every row of an unfinished batch again').conflicts('resume'))
    .option('--json', 'print one JSON object with the status and the output'),
)
  .description('run a workflow')
  .action(async (file, flags) => {
    exitCode = await (await import('./commands/workflow.ts')).workflowCommand(file, flags);
  });

withAgentFlags(program.command('mcp').option('--lean', 'list six tools, and the others when the model asks for them'))
  .description('serve every tool over MCP on stdio')
  .action(mcpCommand);

program
  .command('connect')
  .description('register the native host, so that --attach reaches your everyday browser')
  .option('--profile <dir>', 'for a browser that you start with this --user-data-dir')
  .option('--tools <file>', 'a tools file for that browser, whose programs the native host may start')
  .option('--no-tools', 'forget that file')
  .action(connectCommand);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  else {
    say(`errand: ${messageOf(error)}`);
    exitCode = exitCodeOf(error);
  }
}
// Writes to a pipe are asynchronous on some systems, and stdin may still be open.
process.stdout.write('', () => process.exit(exitCode));
