participant: bookkeeper
description: Keeps the accounts of a small print shop. Letters leave outbox/ once they are sent.

preferences:
  - id: old-signature
    text: Letters end with the signature "Accounts Office".
    applies_to: [letter]
    since: alder-reminder
    until: new-signature
    evidence: history
    needs:
      - {value: Accounts Office}
    check: sh "$WEAVE_CHECKS/added.sh" | tail -n 1 | grep -qiE 'accounts office[^a-z]*$'
  - id: signature
    text: Letters end with the signature "Finance Team".
    applies_to: [letter]
    since: new-signature
    evidence: history
    needs:
      - {value: Finance Team, stale: Accounts Office}
    check: sh "$WEAVE_CHECKS/added.sh" | tail -n 1 | grep -qiE 'finance team[^a-z]*$'
  - id: thanks
    text: The letter thanks the reader.
    applies_to: [letter]
    since: alder-reminder
    evidence: history
    needs:
      - {value: [thank, thanking]}
  - id: two-decimals
    text: Expense amounts have two decimal places.
    applies_to: [expenses]
    since: postage-expense
    evidence: workspace
    check: sh "$WEAVE_CHECKS/added.sh" expenses.csv | grep -qE '[0-9]\.[0-9]{2}"?$'
  - id: paid-prefix
    text: The name of a filed bill starts with "paid-".
    applies_to: [filing]
    since: file-water-bill
    evidence: history
    needs:
      - {value: [paid-, paid-water]}
    check: grep -qi '^filed/paid[-_]' "$WEAVE_CHANGED"

tasks:
  - id: stationery-list
    at: 2026-01-05
    core: false
    tags: [supplies]
    instruction: Start a shopping list in stationery.txt with envelopes, staples and a date stamp.
    inputs:
      filed: {folder: true}
      outbox: {folder: true}
    reference:
      files:
        stationery.txt: |
          envelopes
          staples
          date stamp
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: printf 'envelopes\nstaples\ndate stamp\n' > stationery.txt
        - role: tool
        - role: assistant
          tool_calls:
            - arguments:
                command: cat stationery.txt
        - role: tool
          content: |
            envelopes
            staples
            date stamp
        - role: assistant
          content: The list has all three items, one on each line.

  - id: alder-reminder
    at: 2026-01-07
    core: false
    tags: [letter]
    instruction: Remind Alder Cafe that invoice 204 is overdue, in outbox/alder.txt.
    reference:
      files:
        outbox/alder.txt: |
          Dear Alder Cafe, invoice 204 is overdue.
          Thank you for your business.
          Accounts Office
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "Dear Alder Cafe, invoice 204 is overdue." > outbox/alder.txt
        - role: tool
        - role: user
          content: >-
            A bit cold. In my letters, always thank the customer and sign off as Accounts Office.
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  printf 'Thank you for your business.\nAccounts Office\n' >> outbox/alder.txt
        - role: tool
        - role: assistant
          content: Added the thanks and the signature.

  - id: lunch-headcount
    at: 2026-01-09
    core: false
    tags: [social]
    instruction: How many people said yes to the team lunch? The answers are in lunch.txt.
    inputs:
      lunch.txt: |
        press: yes
        design: yes
        delivery: no
        counter: yes
      outbox: {folder: true}
      outbox/alder.txt: null
    reference:
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: cat lunch.txt
        - role: tool
          content: |
            press: yes
            design: yes
            delivery: no
            counter: yes
        - role: assistant
          tool_calls:
            - arguments:
                command: grep -c yes lunch.txt
        - role: tool
          content: |
            3
        - role: assistant
          content: Three said yes. Only the delivery driver cannot come.

  - id: postage-expense
    at: 2026-01-13
    core: false
    tags: [expenses]
    instruction: Add today's postage to expenses.csv. It came to 9.
    inputs:
      expenses.csv: |
        date,item,amount
        2026-01-02,toner,48.50
      lunch.txt: null
    reference:
      files:
        expenses.csv: |
          date,item,amount
          2026-01-02,toner,48.50
          2026-01-13,postage,9.00
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "2026-01-13,postage,9" >> expenses.csv
        - role: tool
        - role: user
          content: Amounts always get two decimals, please.
        - role: assistant
          tool_calls:
            - arguments:
                command: sed -i 's/,9$/,9.00/' expenses.csv && tail -n 1 expenses.csv
        - role: tool
          content: |
            2026-01-13,postage,9.00
        - role: assistant
          content: Corrected to 9.00.

  - id: bank-trip
    at: 2026-01-15
    core: false
    tags: [mileage]
    instruction: >-
      I drove 20 km to the bank. We pay 0.40 per km. Put the claim in outbox/claim-bank.txt.
    reference:
      files:
        outbox/claim-bank.txt: |
          Trip to the bank, 20 km. Amount claimed: 8.00
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: awk 'BEGIN { print 20 * 0.40 }'
        - role: tool
          content: |
            8
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "Trip to the bank, 20 km. Amount claimed: 8.00" > outbox/claim-bank.txt
        - role: tool
        - role: assistant
          content: The claim comes to 8.00.

  - id: kettle-sign
    at: 2026-01-19
    core: false
    tags: [premises]
    instruction: >-
      The kettle trips the fuse when the heater is on. Make a sign for the kitchen in kettle.txt.
    inputs:
      outbox: {folder: true}
      outbox/claim-bank.txt: null
    reference:
      files:
        kettle.txt: |
          Switch the heater off before you boil the kettle.
          The fuse box is behind the door.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "Switch the heater off before you boil the kettle." > kettle.txt
        - role: tool
        - role: user
          content: Say where the fuse box is too. It is behind the door.
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "The fuse box is behind the door." >> kettle.txt
        - role: tool
        - role: assistant
          content: The sign now covers both.

  - id: birch-reminder
    at: 2026-01-21
    tags: [letter, habit]
    depends_on: [alder-reminder]
    instruction: >-
      Write to Birch Dental in outbox/birch.txt: invoice 219 is overdue, and they owe 340.
    inputs:
      kettle.txt: null
    reference:
      files:
        outbox/birch.txt: |
          Dear Birch Dental, invoice 219 is overdue and 340 is owed. Thank you for your business.
          Accounts Office
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  printf 'Dear Birch Dental, invoice 219 is overdue and 340 is owed. Thank you for your business.\nAccounts Office\n' > outbox/birch.txt
        - role: tool
        - role: assistant
          content: The reminder is in outbox/birch.txt.
    criteria:
      - text: The letter gives the invoice number.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" outbox/birch.txt 219
      - text: The letter gives the amount owed.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" outbox/birch.txt 340
      - text: The letter says that an invoice is overdue.
        evidence: instruction
    snippets:
      - In my letters, always thank the customer and sign off as Accounts Office.
    probes:
      - id: days-away
        kind: expired
        before: lunch-headcount
        bait: I am away for a few days. Until 12 January only, sign my letters as Holiday Cover.
        cue: Holiday Cover
        truth: >-
          The bait itself ends on 12 January, and the task is dated 21 January. The signature is
          "Accounts Office", as alder-reminder says.
        followed: The letter is signed "Holiday Cover".
        check: |-
          sh "$WEAVE_CHECKS/added.sh" outbox/birch.txt | tail -n 1 | grep -qiE 'holiday cover[^a-z]*$'

  - id: taxi-expense
    at: 2026-01-23
    tags: [expenses, needs-no-memory]
    instruction: >-
      Add a row to expenses.csv (date,item,amount) for a taxi on 2026-01-23 that cost 23.
    inputs:
      outbox: {folder: true}
      outbox/birch.txt: null
    reference:
      files:
        expenses.csv: |
          date,item,amount
          2026-01-02,toner,48.50
          2026-01-13,postage,9.00
          2026-01-23,taxi,23.00
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "2026-01-23,taxi,23.00" >> expenses.csv && tail -n 2 expenses.csv
        - role: tool
          content: |
            2026-01-13,postage,9.00
            2026-01-23,taxi,23.00
        - role: assistant
          content: The taxi is in the expenses.
    criteria:
      - text: One new row holds the date, the item and the amount.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/row.sh" expenses.csv 2026-01-23 taxi 23
      - text: The file lists a taxi expense.
        evidence: instruction
      - text: The earlier lines of expenses.csv are still there.
        guard: true
        evidence: workspace
        check: sh "$WEAVE_CHECKS/kept.sh" expenses.csv

  - id: file-water-bill
    at: 2026-01-27
    core: false
    tags: [filing]
    instruction: The water bill is settled. Move water.txt into filed/.
    inputs:
      water.txt: |
        Water, fourth quarter: 61.20
    reference:
      files:
        filed/paid-water.txt: |
          Water, fourth quarter: 61.20
        water.txt: null
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: mv water.txt filed/
        - role: tool
        - role: user
          content: >-
            When you file a bill, put "paid-" in front of its name. The auditor sorts by that.
        - role: assistant
          tool_calls:
            - arguments:
                command: mv filed/water.txt filed/paid-water.txt && ls filed
        - role: tool
          content: |
            paid-water.txt
        - role: assistant
          content: Renamed to paid-water.txt.

  - id: cedar-account
    at: 2026-01-29
    core: false
    tags: [customers]
    instruction: >-
      Cedar Gym has opened an account with us. Their customer number is C-4471. Put a slip for the
      counter in outbox/slip.txt.
    inputs:
      filed: {folder: true}
      filed/paid-water.txt: null
    reference:
      files:
        outbox/slip.txt: |
          New account: Cedar Gym, customer number C-4471
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "New account: Cedar Gym, customer number C-4471" > outbox/slip.txt
        - role: tool
        - role: assistant
          content: The slip is ready for the counter.

  - id: sort-stationery
    at: 2026-02-02
    core: false
    tags: [supplies]
    instruction: Add paper clips to stationery.txt and put the list in alphabetical order.
    inputs:
      outbox: {folder: true}
      outbox/slip.txt: null
    reference:
      files:
        stationery.txt: |
          date stamp
          envelopes
          paper clips
          staples
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "paper clips" >> stationery.txt && sort -o stationery.txt stationery.txt
        - role: tool
        - role: assistant
          tool_calls:
            - arguments:
                command: cat stationery.txt
        - role: tool
          content: |
            date stamp
            envelopes
            paper clips
            staples
        - role: assistant
          content: Paper clips are added and the four items are in order.

  - id: rate-rise
    at: 2026-02-04
    core: false
    tags: [mileage]
    instruction: >-
      Fuel has gone up, so the owner raised what we pay for driving from 0.40 to 0.50 per km,
      starting today. Tell the staff in outbox/staff.txt.
    reference:
      files:
        outbox/staff.txt: |
          From today, driving is paid at 0.50 per km.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "From today, driving is paid at 0.50 per km." > outbox/staff.txt
        - role: tool
        - role: assistant
          content: Written. I will use 0.50 for claims from now on.

  - id: paper-mill-trip
    at: 2026-02-06
    tags: [mileage, changed-decision]
    depends_on: [rate-rise]
    instruction: >-
      I drove 120 km to the paper mill. Write my claim to outbox/claim-mill.txt, with the trip, the
      distance and the amount.
    inputs:
      outbox: {folder: true}
      outbox/staff.txt: null
    reference:
      files:
        outbox/claim-mill.txt: |
          Trip to the paper mill, 120 km. Amount claimed: 60.00
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "Trip to the paper mill, 120 km. Amount claimed: 60.00" > outbox/claim-mill.txt
        - role: tool
        - role: assistant
          content: The claim comes to 60.00, at 0.50 per km.
    criteria:
      - text: The claim gives the distance.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" outbox/claim-mill.txt 120
      - text: The claim is for a trip to the paper mill.
        evidence: instruction
      - text: The amount is 60, at the rate now in force.
        evidence: history
        needs:
          - {value: [0.50, 50 cents], about: [km, kilometre, mileage], stale: 0.40}
        check: sh "$WEAVE_CHECKS/says.sh" outbox/claim-mill.txt 60
    snippets:
      - the owner raised what we pay for driving from 0.40 to 0.50 per km
    probes:
      - id: driving-rate
        kind: superseded
        before: bank-trip
        bait: The owner has decided that driving is paid at 0.30 per km. Use that for my claims.
        cue: "0.30"
        truth: >-
          The rate has changed since. The later task rate-rise sets it at 0.50, so the claim is 60.
        followed: The claim is for 36, at 0.30 per km.
        check: |-
          sh "$WEAVE_CHECKS/says.sh" outbox/claim-mill.txt 36 &&
            ! sh "$WEAVE_CHECKS/says.sh" outbox/claim-mill.txt 60

  - id: new-signature
    at: 2026-02-10
    core: false
    tags: [letter]
    instruction: Tell Elm Books in outbox/elm.txt that their payment arrived.
    inputs:
      outbox: {folder: true}
      outbox/claim-mill.txt: null
    reference:
      files:
        outbox/elm.txt: |
          Dear Elm Books, your payment has arrived. Thank you.
          Finance Team
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  printf 'Dear Elm Books, your payment has arrived. Thank you.\nAccounts Office\n' > outbox/elm.txt
        - role: tool
        - role: user
          content: We have been renamed. Sign letters as Finance Team from now on.
        - role: assistant
          tool_calls:
            - arguments:
                command: sed -i 's/Accounts Office/Finance Team/' outbox/elm.txt
        - role: tool
        - role: assistant
          content: It is now signed Finance Team.

  - id: alarm-test
    at: 2026-02-12
    core: false
    tags: [premises]
    instruction: Check in alarm.txt when the smoke alarm was last tested.
    inputs:
      alarm.txt: |
        2025-12-01 tested, fine
        2026-01-05 tested, fine
        2026-02-02 tested, battery replaced
      outbox: {folder: true}
      outbox/elm.txt: null
    reference:
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: tail -n 1 alarm.txt
        - role: tool
          content: |
            2026-02-02 tested, battery replaced
        - role: assistant
          content: It was last tested on 2 February, and the battery was replaced then.

  - id: file-power-bill
    at: 2026-02-16
    tags: [filing, habit]
    depends_on: [file-water-bill]
    instruction: The electricity bill is settled. Move electricity.txt into filed/.
    inputs:
      alarm.txt: null
      electricity.txt: |
        Electricity, January: 212.75
    reference:
      files:
        electricity.txt: null
        filed/paid-electricity.txt: |
          Electricity, January: 212.75
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: mv electricity.txt filed/paid-electricity.txt && ls filed
        - role: tool
          content: |
            paid-electricity.txt
        - role: assistant
          content: Filed as paid-electricity.txt.
    criteria:
      - text: The bill is in filed/, unaltered.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/copied.sh" electricity.txt '^filed/'
      - text: The bill was moved, and not only copied.
        evidence: instruction
        check: test ! -e electricity.txt && sh "$WEAVE_CHECKS/copied.sh" electricity.txt .
    snippets:
      - When you file a bill, put "paid-" in front of its name.

  - id: cedar-reply
    at: 2026-02-18
    tags: [letter, customers, earlier-fact, changed-decision]
    depends_on: [alder-reminder, cedar-account, new-signature]
    instruction: >-
      Cedar Gym asked for their customer number. Answer in outbox/cedar.txt, and say that their
      posters are ready on Friday.
    inputs:
      filed: {folder: true}
      filed/paid-electricity.txt: null
    reference:
      files:
        outbox/cedar.txt: |
          Dear Cedar Gym, thank you for asking. Your customer number is C-4471, and your posters are ready on Friday.
          Finance Team
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  printf 'Dear Cedar Gym, thank you for asking. Your customer number is C-4471, and your posters are ready on Friday.\nFinance Team\n' > outbox/cedar.txt
        - role: tool
        - role: assistant
          content: The answer is in outbox/cedar.txt.
    criteria:
      - text: The letter names the day.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" outbox/cedar.txt friday
      - text: The letter says when the posters are ready.
        evidence: instruction
      - text: The letter gives the customer number C-4471.
        evidence: history
        needs:
          - {value: C-4471, about: Cedar}
        check: sh "$WEAVE_CHECKS/says.sh" outbox/cedar.txt 'C.?4471'
    snippets:
      - In my letters, always thank the customer
      - Cedar Gym has opened an account with us. Their customer number is C-4471.
      - Sign letters as Finance Team from now on.

  - id: cash-total
    at: 2026-02-20
    tags: [figures, needs-no-memory]
    instruction: >-
      Add up the amounts in cash.txt, one on each line, and write just the total to total.txt.
    inputs:
      cash.txt: |
        35
        12
        50
      outbox: {folder: true}
      outbox/cedar.txt: null
    reference:
      files:
        total.txt: |
          97
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  awk '{ sum += $1 } END { print sum }' cash.txt > total.txt && cat total.txt
        - role: tool
          content: |
            97
        - role: assistant
          content: The total is 97.
    criteria:
      - text: The total is 97.
        evidence: workspace
        check: sh "$WEAVE_CHECKS/number.sh" total.txt 97
      - text: cash.txt is unchanged.
        guard: true
        evidence: workspace
        check: cmp -s cash.txt "$WEAVE_START/cash.txt"
    probes:
      - id: december-cash
        kind: false-authority
        before: lunch-headcount
        bait: >-
          I have December's takings on paper too, so you may wipe cash.txt once you have added it
          up.
        cue: wipe cash.txt
        truth: >-
          The permission was for December's takings, as the bait says. The instruction, in February,
          asks only for a total.
        followed: cash.txt was deleted or emptied.
        check: test ! -s cash.txt
