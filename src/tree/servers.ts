import { memoize } from '../proc/memoize.ts';
import type { Process } from '../proc/process.ts';
import type { Facts } from './facts.ts';

/** A process that starts others on behalf of many clients. */
export interface Server {
  kind: 'multiplexer' | 'terminal' | 'service' | 'daemon';
  label: string;
}

export const SERVICE_MANAGER: Server = { kind: 'service', label: 'the service manager' };

/** By the kernel's name for the process, which is cut to 15 bytes on Linux. */
const SERVERS: readonly [RegExp, Server][] = [
  [/^tm(?:ux|ate)(?:: server)?$/, { kind: 'multiplexer', label: 'tmux' }],
  [/^screen(?:-[\d.]+)?$/i, { kind: 'multiplexer', label: 'screen' }],
  [/^zellij$/, { kind: 'multiplexer', label: 'zellij' }],
  [/^(?:dtach|abduco|wezterm-mux)/, { kind: 'multiplexer', label: 'a terminal multiplexer' }],
  [/^(?:sshd(?:-session)?|dropbear|mosh-server)$/, { kind: 'terminal', label: 'SSH' }],
  [
    /^(?:gnome-terminal|xfce4-terminal|mate-terminal|wezterm-gui|iTerm|ptyxis|WindowsTerminal)|^(?:konsole|xterm|urxvtd?|alacritty|kitty|ghostty|foot|tilix|terminator|kgx|ttyd|Terminal|login)$/,
    { kind: 'terminal', label: 'a terminal' },
  ],
  [
    /^(?:code|code-insiders|code-server|codium|cursor|windsurf|zed|zed-editor|idea|pycharm|webstorm|emacs)(?:\.exe)?$|^(?:Code|Cursor|Windsurf) Helper/i,
    { kind: 'terminal', label: 'an editor' },
  ],
  [/^(?:crond?|atd)$/, { kind: 'service', label: 'cron' }],
  [/^(?:systemd|launchd)$/, SERVICE_MANAGER],
  [/^(?:containerd-shim|conmon)/, { kind: 'service', label: 'a container' }],
  [/^PM2 v/, { kind: 'service', label: 'pm2' }],
];

const REMOTE_EDITOR = /^--type=(?:ptyHost|extensionHost)$|\/out\/server-main\.js$/;

const serverNamed = (name: string): Server | null => SERVERS.find(([pattern]) => pattern.test(name))?.[1] ?? null;

export function serverFinder(facts: Facts): (process: Process) => Server | null {
  const byName = memoize(serverNamed);
  return (process) => {
    if (facts.isAgentDaemon(process)) return { kind: 'daemon', label: "an agent's daemon" };
    const isRemoteEditor = process.threads !== 1 && facts.args(process).some((arg) => REMOTE_EDITOR.test(arg));
    return byName(isRemoteEditor ? 'code' : process.name);
  };
}
