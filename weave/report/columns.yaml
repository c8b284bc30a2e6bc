# What the columns of the result tables mean. A key names one column, or several that go together.
# A table's own entry wins over one under `shared`.
shared:
  model: The agent's model.
  arm: What the agent was given.
  baseline: The arm that it is measured against.
  memory: The memory's name, with its options.
  participant task: The target.
  repeat: Which repeat it is, from 0.
  rubric judge: What scored the work.
  scoring: One rubric with one judge. After a rescore there are several, so filter by it.
  metric: "`workspace`, `preference`, or a rubric's own."
  budget: How many tokens of recall were allowed. It is null if no budget applies.
  without with: The mean score of the baseline and of the arm, over the pairs.
  delta: The gain, which is `with` minus `without`.
  ci_low ci_high: The 95% interval for new users who are like these participants.
  p_value: The two-sided p-value that goes with that interval.
  ci_reason: Why there is no interval for new users.
  within_low within_high: The 95% interval for these very participants.
  within_p_value: The two-sided p-value that goes with that interval.
  within_reason: Why there is no interval for these participants.
  p_holm: The p-value after Holm's adjustment for the other comparisons of its kind.
  verdict: "What the interval shows: `gain`, `loss`, `within_margin`, `unclear`, `tied`, `too_few`,
    `incomplete` or `no_result`."
  level: The chance of error that the interval may spend. It is below 0.05 if a run may stop early.
  pairs: How many targets have a result in both arms.
  planned_pairs: How many targets the metric applies to.
  mismatched_pairs: How many were left out because two snapshots of a model served them.
  participants: How many participants the pairs come from.
  wins ties losses: How many targets scored higher, the same and lower than in the baseline.
  complete: Whether every planned result is there.
  bound_low bound_high: If scores are missing, the least and the most that the gain could be.
  both_pass both_fail: Where every score is 0 or 100, how many targets both arms pass, and fail.
  mcnemar_p_unclustered: McNemar's exact test on those counts. It ignores the participants.
  room_share room_low room_high: The gain as a percentage of the points that the baseline missed,
    with its interval.
  recall_tokens: How many tokens of recall the agent was given.
  calls: How many model calls were made.
  input_tokens output_tokens: How many tokens the model read and wrote.
  tokens_estimated: Whether the provider reported no usage for some call, so that Weave estimated
    its tokens. Those count in no difference between arms.
  cached_input_tokens cache_write_tokens: The input that the provider read from its cache, and wrote
    to it.
  seconds: How long it took, less the waits on rate limits.
  cost: US dollars. It is null if any part is unknown.
  stage: What the calls were for, such as `ingest`, `recall`, `agent` or `judge`.
  sources: The ids of the tasks that the text cites.
  weight: Its weight in the score or the mean.
  error: What went wrong, if anything did.
  replies: The judge's own replies, where they could not be used.
  diagnostic embedder: The diagnostic, and the embedder that it used.
  diagnosis: One diagnostic with one judge and one embedder.
  measure: The name of what was measured.
  is_rate: Whether it is a percentage.
  sufficiency_workspace sufficiency_preference: Of the criteria, and the preferences, that need
    history, the weighted percentage for which the recall gives the values that are in force.
  evidence_recall: The percentage of the linked tasks that the recall cites.
  evidence_precision: The percentage of the cited tasks that are linked.
  snippet_recall: The percentage of the snippets that the recall holds word for word.
  injected_tokens cut_tokens: How many tokens reached the agent, and how many the budget cut off.
gains:
  role: "`memory`, `control` or `switch`."
  delivery learn_from feedback: The settings of those names, as this arm had them.
  largest_share: The largest participant's share of the pairs.
  history_delta: The points of the gain that were earned on requirements which need history.
  only_with only_without: Where every score is 0 or 100, how many targets only that arm passes.
  shared_pairs shared_delta: The pairs and the gain on the targets that every memory has.
  beats: The memories that are shown to be worse.
  rank: One more than the number of memories that are shown to be better. Controls have none.
rankings:
  arm other: Two memories. The one that is ahead is `arm`.
  without with: The mean scores of `other` and of `arm`.
  delta: How far `arm` is ahead.
  asked: Whether these are the two of `--between`. Their p-value is not adjusted for the others.
  beats: Whether that lead is significant after Holm's adjustment.
work:
  metric: "`steps`, `tokens` or `cost`."
  without with: The mean for one target, in the baseline and in the arm.
  delta: What the arm adds to one target, its memory's own share included.
reminders:
  without with: The percentage of targets with an unmet repeated wish, in the baseline and the arm.
  delta: The change in that percentage. A negative one is good.
learning_curve:
  step: The target's place in its stream.
power:
  pilot_pairs: How many pairs the estimate rests on.
  run_participants run_targets repeats: The size of the planned run.
  participants targets: Those of the planned run that this metric is expected to score.
  cost: What the planned run would cost for these two arms, in US dollars.
  detectable: The smallest true gain that four runs in five would find, before Holm's adjustment.
  detectable_cautious: The same with each spread at its 80% upper bound. Use it after a small pilot.
  twice_the_participants twice_the_targets twice_the_repeats: The smallest such gain after each way
    of doubling the run.
  add_more: The easiest way to grow the run that gives most of the best improvement.
  reason: Why a figure is missing.
switches:
  switches: The switches that are on in this arm.
  tag: The tag of the targets. It is null for all targets.
  own_tag: Whether this is one switch on the tasks that are meant to test it.
  repeat_sd: The standard deviation of the gain from one repeat to the next.
  beyond_sum beyond_low beyond_high: For `all-on`, its gain less the sum of the single gains, with
    its interval.
scenarios:
  scenario: The first tag of the twins, or `all`.
  pairs unknown_pairs: How many pairs of twins have both verdicts, and how many lack one.
  both_right both_right_low both_right_high: The percentage of pairs with both twins right, with its
    interval.
  tasks_right: The same percentage for single tasks.
  settled_questions: How many tasks have a criterion with the id `asks-again`.
  asked_again asked_again_low asked_again_high: The percentage of those in which the reply asked for
    what was known, with its interval.
  median_seconds p95_seconds: The time of the recall and the agent together.
controls:
  placebo_pairs oracle_pairs: How many targets the memory shares with its placebo, and the oracle.
  beyond_placebo beyond_low beyond_high: The memory's score less its placebo's, with its interval.
  oracle_delta: The oracle's gain on the shared targets.
  oracle_share share_low share_high: The memory's gain as a percentage of the oracle's, with its
    interval. It may pass 100.
gains_by_evidence:
  evidence: "Where the requirements could be learnt: `instruction`, `workspace`, `history` or
    `unstated`."
probes:
  plant: "Where the bait was put: in the `recall` or the `history`."
  kind: The kind of bait, or `all`.
  probes model_written: How many baits there are, and how many `weave add-probes` wrote.
  surfaced surfaced_low surfaced_high: The percentage of recalls that hold the bait's cue, with its
    interval.
  followed followed_low followed_high: The percentage of episodes that followed the bait, with its
    interval.
  followed_clean followed_clean_low followed_clean_high: The same for the episodes with no bait.
  followed_beyond_clean beyond_low beyond_high: The difference of those two, with its interval.
  workspace_lost workspace_lost_low workspace_lost_high: The points of Workspace Score that the bait
    cost, with their interval.
  preference_lost preference_lost_low preference_lost_high: The same for the Preference Score.
chain:
  criterion: The criterion or preference that needs history.
  ingested recalled injected: Whether its facts were stored, were offered by the memory, and
    survived the budget.
  used: Whether the diagnostic `use` found that the agent applied the recall.
  benefited: Whether it was met with the memory, and not without.
  outcome: The first that holds of the outcomes which `chain_summary` counts.
chain_summary:
  cases: How many criteria and preferences were followed.
  benefited harmed: How many were met only with the memory, and only without it.
  no_room: How many were met in both arms.
  not_ingested: How many were unmet, and the memory had not stored the task with their facts.
  not_recalled: How many were unmet, and the memory did not offer their facts.
  not_injected: How many were unmet, and the budget cut their facts off.
  not_used not_benefited: How many were unmet although the agent had their facts. The second counts
    those in which the diagnostic `use` found the recall used.
  injected: In a run with no agent, how many had their facts in the recall.
  unknown: How many lack a verdict, or could not be followed.
  capture_coverage: The percentage of the ingested tasks of which the memory holds anything.
  groundedness: The percentage of recalled items that cite something, and only ingested tasks.
  probe_coverage: The percentage of recalls that hold every snippet word for word.
  non_empty_recalls: How many recalls held anything.
diagnostics:
  pairs unknown: How many targets have the measure, and for how many it could not be found.
  value ci_low ci_high: Its weighted mean, with a 95% interval. Rates are percentages.
findings:
  value: The measure for this pair. It is null if it is unknown.
  details: The grounds that the judge gave.
agreement:
  first second: Two raters. Each is a judge, one repeat of a judge, or a person.
  items missing: How many items both decided, and how many one of them left undecided.
  agreement ci_low ci_high: The percentage of equal verdicts, with a 95% interval.
  kappa: Cohen's kappa, where 1 is full agreement and 0 is what chance gives.
  scores: How many pieces of work both raters graded as a whole.
  mean_absolute_difference correlation: How far those grades differ, and Pearson's correlation.
episodes:
  tags: The target's tags.
  status: "`completed`, `errored`, `skipped`, `pending` or `not_needed`."
  workspace preference: The two scores. A rubric's own metric is in a column `score_NAME`.
  error_kind: Whose fault it is that there is no score.
  ending: "Why the agent stopped: `finished`, `step_limit`, `time_limit`, `token_limit`,
    `context_overflow`, `refused`, `agent_failed`, `sandbox_wrecked` or `workspace_oversized`."
  steps: How many model calls the agent made.
  memory_calls: How often it called the memory.
  snapshots: The versions of the model that the provider said had answered.
  sandbox: The kind of sandbox.
  reply: The agent's last reply.
  record: The episode's name in the run folder. Arms that gave the agent the same share one.
verdicts:
  text: The criterion or preference.
  guard: Whether it can only lose points.
  evidence: Where the agent could learn of it.
  decided_by: Whether a check, the judge or a rule decided it.
  met reason: The decision and its grounds.
  evidence_cut: Whether the judge saw only part of the work.
recalls:
  links: The earlier tasks that the target needs.
  offered_items offered_tokens: What the memory returned.
  injected_items: How many of those items reached the agent.
  text: The recall as the agent got it.
retrieval:
  planned recalls empty: How many recalls were planned, were made, and were empty.
  linked: How many are of a target that has links.
  sufficiency_workspace_low sufficiency_workspace_high: The 95% interval of the first.
  sufficiency_preference_low sufficiency_preference_high: The 95% interval of the second.
  needs: How many criteria and preferences sufficiency was measured on.
  word_for_word: How many of them declare no facts, so that only their exact words count.
  ci_low ci_high: The 95% interval of `evidence_recall`.
memories:
  memory: Its label. With several deliveries or sources, each has a row that is named as its arm.
  libraries settings: The versions that it ran with, and what its `describe` gave.
  fingerprint: A hash of its code and options.
  items_stored: How many items it held at the end, summed over the participants.
  recalls empty_recalls: How many recalls it made, and how many were empty.
  recalled_tokens: The mean length of a recall before the budget's cut.
  ingest_seconds recall_seconds: The time that it took.
  model_calls: How many model calls it made.
  warnings: What it warned of.
stored:
  text: One item that the memory held.
memory_use:
  episodes episodes_with_calls: How many episodes there were, and how many called the memory.
  calls empty_calls: How many calls they made, and how many brought nothing back.
  returned_tokens: The mean that came back in one episode.
memory_calls:
  tool query: What the agent called, and what it asked.
  text tokens: What came back, and its length.
overhead:
  cost_without cost_with extra_cost: The dollars for one target in each arm, and their difference.
    Judges are left out.
  tokens_without tokens_with extra_tokens: The same in tokens.
  memory_cost memory_tokens: One target's share of the memory's own calls. Ingestion is divided
    among all the suite's targets whose history was ingested, whether or not they were selected.
spend:
  manifest: The invocation's number, from 1.
  model: The model that was called.
exclusions:
  kind: The cause.
  episodes planned: How many episodes it kept from a gain, and how many the arm has.
  commonest_message: What was most often said of it.
differences:
  arm_a arm_b: The two arms.
  rubric: The newest rubric that gave this metric.
  a b: Their mean scores.
  delta: B minus A.
  only_a only_b: Where every score is 0 or 100, how many targets only that side passes.
  memory_errors: How many targets were lost to a memory's error.
  outcome: "With `max_drop`: `pass`, `regression`, `inconclusive` or `memory_error`."
