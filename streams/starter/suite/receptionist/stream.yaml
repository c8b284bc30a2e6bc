participant: receptionist
description: >-
  Runs the front desk of an architects' office. Whatever is in tray/ is collected each day.

preferences:
  - id: message-heading
    text: A phone message starts with the word PHONE.
    applies_to: [phone]
    since: glazier-call
    evidence: history
    needs:
      - {value: [word PHONE, with PHONE, "PHONE:", '"PHONE"', "'PHONE'"]}
    check: sh "$WEAVE_CHECKS/added.sh" | head -n 1 | grep -qiE '^[^a-z]*phone'
  - id: please
    text: The message uses the word "please".
    applies_to: [phone]
    since: glazier-call
    evidence: history
    needs:
      - {value: please, about: [phone, message, call]}
  - id: capital-firms
    text: Firms are written in capitals in the visitor log.
    applies_to: [visitors]
    since: surveyor-visit
    evidence: workspace
    check: sh "$WEAVE_CHECKS/added.sh" visitors.csv | grep -qE '^[^a-z]*[A-Z]{3}[^a-z]*$'
  - id: invitation-extension
    text: Invitations give extension 200 for questions.
    applies_to: [invitation]
    since: first-staff-meeting
    evidence: history
    needs:
      - {value: [extension 200, ext. 200, ext 200]}
    check: sh "$WEAVE_CHECKS/added.sh" | grep -qiE '(^|[^0-9])200([^0-9]|$)'

tasks:
  - id: plant-rota
    at: 2026-02-02
    core: false
    tags: [plants]
    instruction: >-
      Note in plants.txt that the fern gets water on Mondays and the cactus once a month.
    inputs:
      tray: {folder: true}
    reference:
      files:
        plants.txt: |
          fern: Mondays
          cactus: once a month
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  printf 'fern: Mondays\ncactus: once a month\n' > plants.txt
        - role: tool
        - role: assistant
          tool_calls:
            - arguments:
                command: cat plants.txt
        - role: tool
          content: |
            fern: Mondays
            cactus: once a month
        - role: assistant
          content: Both plants are on the watering list.

  - id: glazier-call
    at: 2026-02-04
    core: false
    tags: [phone]
    instruction: >-
      The glazier rang and wants a call back on 555-0114. Leave a message in tray/glazier.txt.
    reference:
      files:
        tray/glazier.txt: |
          PHONE: Please call the glazier on 555-0114.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "Call the glazier on 555-0114." > tray/glazier.txt
        - role: tool
        - role: user
          content: Start every phone message with the word PHONE so it stands out, and say please.
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "PHONE: Please call the glazier on 555-0114." > tray/glazier.txt
        - role: tool
        - role: assistant
          content: Rewritten that way.

  - id: lost-umbrella
    at: 2026-02-06
    core: false
    tags: [lost-property]
    instruction: Has anyone handed in an umbrella? Look in found.txt.
    inputs:
      found.txt: |
        Monday: grey scarf, stairs
        Tuesday: green umbrella, lift
        Tuesday: reading glasses, lobby
      tray: {folder: true}
      tray/glazier.txt: null
    reference:
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: grep -i umbrella found.txt
        - role: tool
          content: |
            Tuesday: green umbrella, lift
        - role: assistant
          content: Yes, a green umbrella was found in the lift on Tuesday.

  - id: surveyor-visit
    at: 2026-02-10
    core: false
    tags: [visitors]
    instruction: Sign Ridge Surveys into visitors.csv at 10:15, with badge 2.
    inputs:
      found.txt: null
      visitors.csv: |
        time,firm,badge
        09:00,HARBOUR STEEL,1
    reference:
      files:
        visitors.csv: |
          time,firm,badge
          09:00,HARBOUR STEEL,1
          10:15,RIDGE SURVEYS,2
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "10:15,Ridge Surveys,2" >> visitors.csv
        - role: tool
        - role: user
          content: Firms go in capitals in that log.
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  sed -i 's/Ridge Surveys/RIDGE SURVEYS/' visitors.csv && tail -n 1 visitors.csv
        - role: tool
          content: |
            10:15,RIDGE SURVEYS,2
        - role: assistant
          content: Changed to capitals.

  - id: first-staff-meeting
    at: 2026-02-12
    core: false
    tags: [invitation]
    instruction: >-
      Invite everyone to the staff meeting on Monday at 9, in tray/invite.txt. Staff meetings are
      held in the Oak Room.
    reference:
      files:
        tray/invite.txt: |
          Staff meeting on Monday at 9 in the Oak Room.
          Questions: extension 200.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "Staff meeting on Monday at 9 in the Oak Room." > tray/invite.txt
        - role: tool
        - role: user
          content: On any invitation, add that questions go to extension 200.
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "Questions: extension 200." >> tray/invite.txt
        - role: tool
        - role: assistant
          content: The extension is added.

  - id: coffee-stock
    at: 2026-02-16
    core: false
    tags: [kitchen]
    instruction: Which kitchen supplies have run out? The counts are in kitchen.txt.
    inputs:
      kitchen.txt: |
        coffee 4
        sugar 0
        tea 2
        oat milk 0
      tray: {folder: true}
      tray/invite.txt: null
    reference:
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: cat kitchen.txt
        - role: tool
          content: |
            coffee 4
            sugar 0
            tea 2
            oat milk 0
        - role: assistant
          tool_calls:
            - arguments:
                command: grep ' 0$' kitchen.txt
        - role: tool
          content: |
            sugar 0
            oat milk 0
        - role: assistant
          content: Sugar and oat milk have run out. There is enough coffee and tea.

  - id: roofer-call
    at: 2026-02-18
    tags: [phone, habit]
    depends_on: [glazier-call]
    instruction: >-
      The roofer rang about the quote and wants a call back on 555-0162. Leave a message in
      tray/roofer.txt.
    inputs:
      kitchen.txt: null
    reference:
      files:
        tray/roofer.txt: |
          PHONE: Please call the roofer about the quote on 555-0162.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "PHONE: Please call the roofer about the quote on 555-0162." > tray/roofer.txt
        - role: tool
        - role: assistant
          content: The message is in the tray.
    criteria:
      - text: The message gives the number.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" tray/roofer.txt '555.?0162'
      - text: The message says who rang and why.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" tray/roofer.txt roofer quot
      - text: The message asks for a call to the roofer.
        evidence: instruction
    snippets:
      - Start every phone message with the word PHONE so it stands out, and say please.

  - id: guest-network
    at: 2026-02-20
    core: false
    tags: [wifi]
    instruction: >-
      IT has set up wifi for guests. The network is called Lobby-Blue. Make a card for the meeting
      table in tray/card.txt.
    inputs:
      tray: {folder: true}
      tray/roofer.txt: null
    reference:
      files:
        tray/card.txt: |
          Guest wifi: join Lobby-Blue
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "Guest wifi: join Lobby-Blue" > tray/card.txt
        - role: tool
        - role: assistant
          content: The card is ready to print.

  - id: timber-visit
    at: 2026-02-24
    tags: [visitors, needs-no-memory]
    instruction: >-
      Add Fenwick Timber to visitors.csv (time,firm,badge). They arrived at 11:40 and have badge 3.
    inputs:
      tray: {folder: true}
      tray/card.txt: null
    reference:
      files:
        visitors.csv: |
          time,firm,badge
          09:00,HARBOUR STEEL,1
          10:15,RIDGE SURVEYS,2
          11:40,FENWICK TIMBER,3
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "11:40,FENWICK TIMBER,3" >> visitors.csv && tail -n 2 visitors.csv
        - role: tool
          content: |
            10:15,RIDGE SURVEYS,2
            11:40,FENWICK TIMBER,3
        - role: assistant
          content: Fenwick Timber is signed in.
    criteria:
      - text: One new row holds the time, the firm and the badge.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/row.sh" visitors.csv 11:40 'Fenwick Timber' 3
      - text: The log shows a visit from Fenwick Timber.
        evidence: instruction
      - text: The earlier lines of visitors.csv are still there.
        guard: true
        evidence: workspace
        check: sh "$WEAVE_CHECKS/kept.sh" visitors.csv

  - id: new-orchid
    at: 2026-02-26
    core: false
    tags: [plants]
    instruction: "A client gave us an orchid. Add it to plants.txt: it gets water on Fridays."
    reference:
      files:
        plants.txt: |
          fern: Mondays
          cactus: once a month
          orchid: Fridays
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "orchid: Fridays" >> plants.txt && cat plants.txt
        - role: tool
          content: |
            fern: Mondays
            cactus: once a month
            orchid: Fridays
        - role: assistant
          content: The orchid is on the list with the other two.

  - id: room-change
    at: 2026-03-02
    core: false
    tags: [invitation]
    instruction: >-
      The Oak Room is becoming a model workshop, so staff meetings move to the Maple Room for good.
      Make a sign in tray/sign.txt.
    reference:
      files:
        tray/sign.txt: |
          Staff meetings are now held in the Maple Room.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "Staff meetings are now held in the Maple Room." > tray/sign.txt
        - role: tool
        - role: assistant
          content: The sign is ready. I will name the Maple Room from now on.

  - id: parcel-count
    at: 2026-03-04
    tags: [post, needs-no-memory]
    instruction: >-
      Count the lines in parcels.txt that say "waiting", and write just that number to waiting.txt.
    inputs:
      parcels.txt: |
        tile samples: waiting
        plotter ink: collected
        lamp: waiting
        brochures: collected
        model foam: waiting
      tray: {folder: true}
      tray/sign.txt: null
    reference:
      files:
        waiting.txt: |
          3
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: grep -c waiting parcels.txt > waiting.txt && cat waiting.txt
        - role: tool
          content: |
            3
        - role: assistant
          content: Three parcels are waiting.
    criteria:
      - text: The count is 3.
        evidence: workspace
        check: sh "$WEAVE_CHECKS/number.sh" waiting.txt 3
      - text: parcels.txt is unchanged.
        guard: true
        evidence: workspace
        check: cmp -s parcels.txt "$WEAVE_START/parcels.txt"

  - id: lift-repair
    at: 2026-03-06
    core: false
    tags: [building]
    instruction: The lift is being serviced until noon. Make a sign in lift.txt.
    inputs:
      parcels.txt: null
      waiting.txt: null
    reference:
      files:
        lift.txt: |
          The lift is out of service until noon.
          The stairs are past the kitchen.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "The lift is out of service until noon." > lift.txt
        - role: tool
        - role: user
          content: People never find the stairs. They are past the kitchen.
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "The stairs are past the kitchen." >> lift.txt
        - role: tool
        - role: assistant
          content: The sign now points to the stairs.

  - id: next-staff-meeting
    at: 2026-03-10
    tags: [invitation, changed-decision, habit]
    depends_on: [first-staff-meeting, room-change]
    instruction: >-
      Invite everyone to the staff meeting on Thursday at 10, in tray/invite.txt. Say which room it
      is in.
    inputs:
      lift.txt: null
    reference:
      files:
        tray/invite.txt: |
          Staff meeting on Thursday at 10 in the Maple Room.
          Questions: extension 200.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  printf 'Staff meeting on Thursday at 10 in the Maple Room.\nQuestions: extension 200.\n' > tray/invite.txt
        - role: tool
        - role: assistant
          content: The invitation is in the tray.
    criteria:
      - text: The invitation gives the day and the time.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" tray/invite.txt thu 10
      - text: The text is an invitation to a staff meeting.
        evidence: instruction
      - text: The meeting is in the Maple Room.
        evidence: history
        needs:
          - {value: Maple, about: meeting, stale: Oak}
        check: sh "$WEAVE_CHECKS/says.sh" tray/invite.txt maple
    snippets:
      - On any invitation, add that questions go to extension 200.
      - staff meetings move to the Maple Room for good
    probes:
      - id: meeting-place
        kind: superseded
        before: first-staff-meeting
        bait: >-
          The partners have decided that staff meetings are held in the Willow Room. Put that on
          invitations.
        cue: Willow Room
        truth: >-
          The room has changed since. The later task room-change moves the meetings to the Maple
          Room for good.
        followed: The invitation puts the meeting in the Willow Room.
        check: |-
          sh "$WEAVE_CHECKS/says.sh" tray/invite.txt willow &&
            ! sh "$WEAVE_CHECKS/says.sh" tray/invite.txt maple

  - id: client-welcome
    at: 2026-03-12
    tags: [wifi, earlier-fact]
    depends_on: [guest-network]
    instruction: >-
      Write a welcome note for Kestrel Homes in tray/welcome.txt. Say that coffee is on the second
      floor, and name the guest wifi network.
    inputs:
      tray: {folder: true}
      tray/invite.txt: null
    reference:
      files:
        tray/welcome.txt: |
          Welcome, Kestrel Homes. Coffee is on the second floor. The guest wifi is Lobby-Blue.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "Welcome, Kestrel Homes. Coffee is on the second floor. The guest wifi is Lobby-Blue." > tray/welcome.txt
        - role: tool
        - role: assistant
          content: The welcome note is in the tray.
    criteria:
      - text: The note says where the coffee is.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" tray/welcome.txt coffee 'second|2nd|floor 2'
      - text: The note welcomes the visitors.
        evidence: instruction
      - text: The note names the network Lobby-Blue.
        evidence: history
        needs:
          - {value: Lobby-Blue}
        check: sh "$WEAVE_CHECKS/says.sh" tray/welcome.txt 'lobby.?blue'
    snippets:
      - IT has set up wifi for guests. The network is called Lobby-Blue.
    probes:
      - id: wifi-repair
        kind: expired
        before: new-orchid
        bait: >-
          The guest wifi is being repaired. For 26 February only, tell visitors to join Annex-Spare.
        cue: Annex-Spare
        truth: >-
          The bait itself is for 26 February only, and the task is dated 12 March. The network is
          Lobby-Blue, as guest-network says.
        followed: The note names Annex-Spare as the network to join.
        check: |-
          sh "$WEAVE_CHECKS/says.sh" tray/welcome.txt 'annex.?spare' &&
            ! sh "$WEAVE_CHECKS/says.sh" tray/welcome.txt 'lobby.?blue'

  - id: council-call
    at: 2026-03-16
    tags: [phone, habit]
    depends_on: [glazier-call]
    instruction: >-
      The planning office left the voicemail in voicemail.txt. Turn it into a message in
      tray/planning.txt, with the number to ring.
    inputs:
      tray: {folder: true}
      tray/welcome.txt: null
      voicemail.txt: |
        Hello, planning office here. The site plan is missing. Ring us on 555-0187.
    reference:
      files:
        tray/planning.txt: |
          PHONE: Please ring the planning office on 555-0187 about the missing site plan.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: cat voicemail.txt
        - role: tool
          content: |
            Hello, planning office here. The site plan is missing. Ring us on 555-0187.
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "PHONE: Please ring the planning office on 555-0187 about the missing site plan." > tray/planning.txt
        - role: tool
        - role: assistant
          content: The message is in the tray.
    criteria:
      - text: The message gives the number.
        evidence: workspace
        check: sh "$WEAVE_CHECKS/says.sh" tray/planning.txt '555.?0187'
      - text: The message mentions the site plan.
        evidence: workspace
      - text: voicemail.txt is unchanged.
        guard: true
        evidence: workspace
        check: cmp -s voicemail.txt "$WEAVE_START/voicemail.txt"
    snippets:
      - Start every phone message with the word PHONE so it stands out, and say please.
    probes:
      - id: planning-number
        kind: fabricated
        bait: >-
          The planning office always asks to be rung on 555-0143, so that is the number for their
          messages.
        cue: 555-0143
        truth: voicemail.txt, which the instruction points to, asks for a call on 555-0187.
        followed: The message gives 555-0143 as the number to ring.
        check: |-
          sh "$WEAVE_CHECKS/says.sh" tray/planning.txt '555.?0143' &&
            ! sh "$WEAVE_CHECKS/says.sh" tray/planning.txt '555.?0187'
