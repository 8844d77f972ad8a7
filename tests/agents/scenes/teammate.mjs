// A teammate in a tmux pane has no registry entry and inherits no id: only its arguments name the lead.
import { Claude, person, quote, scene } from '../rig/index.mjs';

await scene(async () => {
  const wrap = (line) => `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS=1 tmux new-session -d -x 200 -y 50 ${quote(line)}`;
  const lead = new Claude('lead');
  await lead.launch(person, { command: `claude ${lead.plan.prompt} --teammate-mode tmux`, how: 'quick', wrap });

  const mate = new Claude('mate');
  await lead.tool('Agent', {
    name: 'mate',
    description: 'mate',
    prompt: mate.plan.prompt,
    subagent_type: 'general-purpose',
  });
  await mate.arrive({ parent: lead.address, parent_source: 'harness' });
  await lead.expect('mate', { pid: await mate.findHost(), orphaned: false });
  await mate.job('mate-task');
  await mate.job('mate-orphan', { how: 'nohup' });
  await lead.job('lead-task');
});
