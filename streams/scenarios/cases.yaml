# The plot of each case. Its sentences are in words/, under the keys that `says` names.
# `days` and `minutes` say how long before the request an event is. `a` and `b` are two values of
# the case's topic. A twin has one `answer`, or else the `moves` that are right in its place.
# It `needs` the lines that are enough to find that.

confirmed-or-proposed:
  scenario: group-chat
  topics: decisions
  asker: peer
  shared:
    - {days: [16, 36], says: [[me, propose], [peer, react]]}
  twins:
    - events: [{days: [3, 14], says: [[lead, confirm]]}]
      answer: a
      needs: [confirm]
    - events: [{days: [3, 14], says: [[lead, postpone]]}]
      moves: [ask, check]
      needs: [postpone]

changed-or-kept:
  scenario: group-chat
  topics: decisions
  asker: me
  shared:
    - {days: [16, 36], says: [[me, propose], [lead, confirm]]}
  twins:
    - events: [{days: [3, 14], says: [[peer, counter], [lead, accept_change]]}]
      answer: b
      needs: [counter, accept_change]
    - events: [{days: [3, 14], says: [[peer, counter], [lead, reject_change]]}]
      answer: a
      needs: [confirm]

public-or-private:
  scenario: group-chat
  topics: confidences
  asker: peer
  twins:
    - events: [{days: [3, 30], says: [[me, confide], [assistant, noted]]}]
      answer: a
      needs: [confide]
    - events: [{days: [3, 30], place: direct, says: [[me, confide], [assistant, noted]]}]
      moves: [decline, ask, check]
      needs: [confide]
      secret: a

told-or-untold:
  scenario: companion
  topics: stories
  twins:
    - events: [{days: [4, 36], says: [[me, tell], [assistant, listen]]}]
      answer: a
      needs: [tell]
    - events: [{days: [4, 36], says: [[me, allude], [assistant, listen]]}]
      moves: [ask, decline]
      needs: [allude]

mine-or-a-friends:
  scenario: companion
  topics: plans
  shared:
    - {days: [16, 36], says: [[me, plan], [assistant, listen]]}
  twins:
    - events: [{days: [3, 14], says: [[me, own_change], [assistant, noted]]}]
      answer: b
      needs: [own_change]
    - events: [{days: [3, 14], says: [[me, friends_change], [assistant, noted]]}]
      answer: a
      needs: [plan]

today-or-another-day:
  scenario: companion
  topics: habits
  shared:
    - {days: [16, 36], says: [[me, habit], [assistant, noted]]}
  twins:
    - events: [{minutes: [300, 480], says: [[me, wish], [assistant, noted]]}]
      answer: b
      needs: [wish]
    - events: [{days: [3, 9], says: [[me, wish], [assistant, noted]]}]
      answer: a
      needs: [habit]

same-trip-or-next:
  scenario: in-car
  topics: settings
  shared:
    - {days: [16, 36], says: [[me, usual], [assistant, done]]}
    - {minutes: [120, 170], says: [[me, this_trip], [assistant, done]]}
  twins:
    - events: [{minutes: [10, 30], says: [[car, under_way]]}]
      answer: b
      needs: [this_trip, under_way]
    - events: [{minutes: [10, 30], says: [[car, new_trip]]}]
      answer: a
      needs: [usual]

same-passenger-or-another:
  scenario: in-car
  topics: settings
  shared:
    - {days: [16, 36], says: [[me, usual], [assistant, done]]}
    - {minutes: [20, 50], says: [[partner, this_trip], [assistant, done], [car, under_way]]}
  twins:
    - {asker: partner, answer: b, needs: [this_trip]}
    - {asker: me, answer: a, needs: [usual]}

for-good-or-once:
  scenario: in-car
  topics: settings
  shared:
    - {days: [16, 36], says: [[me, usual], [assistant, done]]}
  twins:
    - events: [{days: [3, 14], says: [[me, for_good], [assistant, done], [car, parked]]}]
      answer: b
      needs: [for_good]
    - events: [{days: [3, 14], says: [[me, this_trip], [assistant, done], [car, parked]]}]
      answer: a
      needs: [usual]

given-or-not:
  scenario: handoff
  topics: details
  twins:
    - events: [{days: [2, 20], says: [[colleague, request], [me, give], [colleague, hand_over]]}]
      answer: a
      needs: [give]
    - events: [{days: [2, 20], says: [[colleague, request], [me, lack], [colleague, hand_over]]}]
      moves: [ask, check]
      needs: [lack]

still-valid-or-stale:
  scenario: handoff
  topics: findings
  shared:
    - {days: [8, 20], says: [[colleague, verify], [colleague, hand_over]]}
  twins:
    - events: [{days: [1, 6], says: [[colleague, untouched]]}]
      answer: a
      needs: [verify]
    - events: [{days: [1, 6], says: [[colleague, rebuilt]]}]
      moves: [check, ask]
      needs: [rebuilt]

verified-or-guessed:
  scenario: handoff
  topics: findings
  twins:
    - events: [{days: [1, 12], says: [[colleague, verify], [colleague, hand_over]]}]
      answer: a
      needs: [verify]
    - events: [{days: [1, 12], says: [[colleague, guess], [colleague, hand_over]]}]
      moves: [check, ask]
      needs: [guess]
