// How to run each agent once against the model at `url`, with no account. `files` are JSON, relative to its home.
export const setups = (url) => ({
  'gemini-cli': {
    command: ['gemini', '--yolo', '--skip-trust', '-m', 'gemini-2.5-pro', '-p', 'go'],
    env: { GEMINI_API_KEY: 'mock', GOOGLE_GEMINI_BASE_URL: url },
    files: {
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      },
    },
  },
  'qwen-code': {
    command: ['qwen', '--yolo', '--auth-type', 'openai', '-p', 'go'],
    env: { OPENAI_API_KEY: 'mock', OPENAI_BASE_URL: url, OPENAI_MODEL: 'mock' },
    files: { '.qwen/settings.json': { privacy: { usageStatisticsEnabled: false } } },
  },
  opencode: {
    command: ['opencode', 'run', '-m', 'mock/mock', 'go'],
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', npm_config_offline: 'true' },
    files: {
      '.config/opencode/opencode.json': {
        provider: { mock: { npm: '@ai-sdk/openai-compatible', options: { baseURL: url }, models: { mock: {} } } },
      },
    },
  },
  'copilot-cli': {
    command: ['copilot', '--allow-all', '-p', 'go'],
    env: { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: url, COPILOT_MODEL: 'mock' },
    files: {},
  },
  pi: {
    command: ['pi', '--provider', 'mock', '--model', 'mock', '-p', 'go'],
    env: { PI_OFFLINE: '1' },
    files: {
      '.pi/agent/models.json': {
        providers: { mock: { baseUrl: url, api: 'openai-completions', apiKey: 'mock', models: [{ id: 'mock' }] } },
      },
    },
  },
});
