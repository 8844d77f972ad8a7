// Agents whose homes are named only in their own environments, not in that of whoever asks.
import { at, Claude, Codex, configureClaude, configureCodex, person, scene } from '../rig/index.mjs';

configureClaude('home/work-claude');
configureCodex('home/work-codex');
const claudeElsewhere = { wrap: (line) => `env CLAUDE_CONFIG_DIR=${at('home/work-claude')} ${line}` };
const codexElsewhere = { wrap: (line) => `env CODEX_HOME=${at('home/work-codex')} ${line}` };

await scene(async () => {
  const usual = await Claude.startedBy(person, 'usual');
  const claude = await Claude.startedBy(usual, 'claude', claudeElsewhere);
  await claude.job('claude-task');
  await claude.job('claude-orphan', { how: 'nohup' });
  const scout = await claude.subagent('scout');
  await scout.job('scout-orphan', { how: 'nohup' });

  const codex = await Codex.startedBy(person, 'codex', codexElsewhere);
  await codex.job('codex-orphan', { how: 'setsid' });
  const worker = await codex.subagent('worker');
  await worker.job('worker-task');

  const exited = await Claude.startedBy(person, 'exited', claudeElsewhere);
  await exited.job('exited-orphan', { how: 'nohup' });
  await exited.exit();
});
