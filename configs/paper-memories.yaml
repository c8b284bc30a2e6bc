# ContextWeave's first experiment: six memories under one model, with Codex as the agent.
# The suite, the judge, the memories' model and the recall budget are Weave's choices, so the
# scores do not compare with the paper's tables.
# memos and supermemory need setting up first: see docs/reference/plug-ins.md.
# No limit can hold supermemory's own charges, so store its recalls first, knowingly:
#   weave recall office --memory supermemory --out runs/paper
suite: office
out: ../runs/paper
max_cost: 2000  # for the whole folder; see the quote of --dry-run before you raise it

agent: codex
models: [openai/gpt-5.5]
memories: [mem0, memos, supermemory, memorybank, langmem, a-mem]

rubric: graded
judge: openai/gpt-5.5
memory_model: openai/gpt-5.4-mini
workers: 32
