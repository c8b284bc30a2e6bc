# ContextWeave's second experiment: one memory under five models, with Codex as the agent.
# The memory and the four models after GPT-5.5 are Weave's choices, as are the suite and the judge.
# GPT-5.5's episodes are those of paper-memories.yaml, and are reused.
suite: office
out: ../runs/paper
max_cost: 3000  # for the whole folder; see the quote of --dry-run before you raise it

named_models:
  claude:
    model: anthropic/claude-sonnet-4-6
    api_key_env: ANTHROPIC_API_KEY
    requests_per_minute: 1000
  deepseek:
    model: deepseek/deepseek-v4-pro
    api_key_env: DEEPSEEK_API_KEY
  glm:
    model: zai/glm-5.1
    api_key_env: ZAI_API_KEY
    concurrency: 10
  kimi:
    model: moonshot/kimi-k2.6
    api_key_env: MOONSHOT_API_KEY

agent: codex
models: [openai/gpt-5.5, claude, deepseek, glm, kimi]
memories: [mem0]

rubric: graded
judge: openai/gpt-5.5
memory_model: openai/gpt-5.4-mini
workers: 64
