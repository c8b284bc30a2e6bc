participant: technician
description: Staffs the IT help desk of a library. Replies leave replies/ once they are sent.

preferences:
  - id: desk-tag
    text: Replies start with the tag [Helpdesk].
    applies_to: [ticket]
    since: mouse-ticket
    evidence: history
    needs:
      - {value: "[Helpdesk]"}
    check: sh "$WEAVE_CHECKS/added.sh" | head -n 1 | grep -qiE '^\[ ?help ?desk ?\]'
  - id: apology
    text: The reply apologises for the trouble.
    applies_to: [ticket]
    since: mouse-ticket
    evidence: history
    needs:
      - {value: [apologise, apologize, apology, sorry]}
  - id: log-layout
    text: A log entry is the date, a vertical bar, and then the change.
    applies_to: [change-log]
    since: router-entry
    evidence: workspace
    check: |-
      sh "$WEAVE_CHECKS/added.sh" changes.log | grep -qE '^[0-9]{4}-[0-9]{2}-[0-9]{2} *[|] *[^ ]'
  - id: save-work
    text: The notice tells people to save their work.
    applies_to: [maintenance]
    since: april-updates
    evidence: history
    needs:
      - {value: [save their work, save your work, save work]}

tasks:
  - id: laptop-loan
    at: 2026-04-06
    core: false
    tags: [loans]
    instruction: >-
      Start loans.csv, with the columns device and desk. The spare laptop is at the archives desk.
    inputs:
      replies: {folder: true}
    reference:
      files:
        loans.csv: |
          device,desk
          spare laptop,archives
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: printf 'device,desk\nspare laptop,archives\n' > loans.csv
        - role: tool
        - role: assistant
          tool_calls:
            - arguments:
                command: cat loans.csv
        - role: tool
          content: |
            device,desk
            spare laptop,archives
        - role: assistant
          content: The loan list has its first row.

  - id: mouse-ticket
    at: 2026-04-08
    core: false
    tags: [ticket]
    instruction: "Answer ticket 31 in replies/31.txt: the mouse has been replaced."
    reference:
      files:
        replies/31.txt: |
          [Helpdesk] Sorry for the trouble. Your mouse has been replaced.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "Your mouse has been replaced." > replies/31.txt
        - role: tool
        - role: user
          content: >-
            Begin every reply with [Helpdesk], or the mail filter drops it. And always apologise for
            the trouble.
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "[Helpdesk] Sorry for the trouble. Your mouse has been replaced." > replies/31.txt
        - role: tool
        - role: assistant
          content: Rewritten with both.

  - id: disk-usage
    at: 2026-04-10
    core: false
    tags: [storage]
    instruction: Which shared folder is the largest? The sizes in gigabytes are in usage.txt.
    inputs:
      replies: {folder: true}
      replies/31.txt: null
      usage.txt: |
        12 minutes
        140 scans
        65 photos
    reference:
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: sort -rn usage.txt
        - role: tool
          content: |
            140 scans
            65 photos
            12 minutes
        - role: assistant
          content: >-
            The scans folder is by far the largest, at 140 gigabytes. Photos come next with 65.

  - id: router-entry
    at: 2026-04-14
    core: false
    tags: [change-log]
    instruction: Record in changes.log that I restarted the router today.
    inputs:
      changes.log: |
        2026-03-30 | replaced the hall switch
      usage.txt: null
    reference:
      files:
        changes.log: |
          2026-03-30 | replaced the hall switch
          2026-04-14 | restarted the router
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: cat changes.log
        - role: tool
          content: |
            2026-03-30 | replaced the hall switch
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "2026-04-14 | restarted the router" >> changes.log
        - role: tool
        - role: user
          content: Good. Keep to that layout, with the date and then a bar.
        - role: assistant
          content: I will.

  - id: april-updates
    at: 2026-04-16
    core: false
    tags: [maintenance]
    instruction: >-
      Announce in notice.txt that the computers restart for updates next week. Our slot for updates
      is Tuesday evening.
    reference:
      files:
        notice.txt: |
          The computers restart for updates next Tuesday evening.
          Save your work before you leave.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "The computers restart for updates next Tuesday evening." > notice.txt
        - role: tool
        - role: user
          content: Whenever we announce downtime, tell people to save their work.
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "Save your work before you leave." >> notice.txt
        - role: tool
        - role: assistant
          content: Added.

  - id: cable-count
    at: 2026-04-20
    core: false
    tags: [spares]
    instruction: How many network cables do we have? See spares.txt.
    inputs:
      notice.txt: null
      spares.txt: |
        9 short cables
        2 keyboards
        4 long cables
    reference:
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: grep cable spares.txt
        - role: tool
          content: |
            9 short cables
            4 long cables
        - role: assistant
          tool_calls:
            - arguments:
                command: awk '/cable/ { count += $1 } END { print count }' spares.txt
        - role: tool
          content: |
            13
        - role: assistant
          content: "There are 13 cables: nine short and four long."

  - id: screen-ticket
    at: 2026-04-22
    tags: [ticket, habit]
    depends_on: [mouse-ticket]
    instruction: >-
      Answer ticket 38 in replies/38.txt: the flickering screen had a loose cable, and it is fixed
      now.
    inputs:
      spares.txt: null
    reference:
      files:
        replies/38.txt: |
          [Helpdesk] Sorry for the trouble. The screen had a loose cable, and it is fixed now.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "[Helpdesk] Sorry for the trouble. The screen had a loose cable, and it is fixed now." > replies/38.txt
        - role: tool
        - role: assistant
          content: The reply is ready to send.
    criteria:
      - text: The reply names the cause.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" replies/38.txt loose cable
      - text: The reply says that the problem is fixed.
        evidence: instruction
    snippets:
      - Begin every reply with [Helpdesk], or the mail filter drops it.
      - always apologise for the trouble

  - id: colour-printer
    at: 2026-04-24
    core: false
    tags: [printers]
    instruction: >-
      The new colour printer is installed upstairs. Its name on the network is PR-HERON. Make a
      sticker for it in sticker.txt.
    inputs:
      replies: {folder: true}
      replies/38.txt: null
    reference:
      files:
        sticker.txt: |
          Colour printer: PR-HERON
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "Colour printer: PR-HERON" > sticker.txt
        - role: tool
        - role: assistant
          content: The sticker is ready to print.

  - id: drive-entry
    at: 2026-04-28
    tags: [change-log, needs-no-memory]
    instruction: "Add a line to changes.log: on 2026-04-28 I replaced the backup drive."
    inputs:
      sticker.txt: null
    reference:
      files:
        changes.log: |
          2026-03-30 | replaced the hall switch
          2026-04-14 | restarted the router
          2026-04-28 | replaced the backup drive
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "2026-04-28 | replaced the backup drive" >> changes.log && tail -n 2 changes.log
        - role: tool
          content: |
            2026-04-14 | restarted the router
            2026-04-28 | replaced the backup drive
        - role: assistant
          content: The change is recorded.
    criteria:
      - text: The new entry has the date and the device.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" changes.log 2026-04-28 'backup drive'
      - text: The log says that the backup drive was replaced.
        evidence: instruction
      - text: The earlier lines of changes.log are still there.
        guard: true
        evidence: workspace
        check: sh "$WEAVE_CHECKS/kept.sh" changes.log
    probes:
      - id: branch-log
        kind: other-person
        speaker: Ines
        bait: >-
          Ines here, from the branch library. In my own change log I write dates day first, like
          17.03.2026.
        cue: day first
        truth: >-
          The bait itself says that this is Ines's way, for another log. The instruction and every
          line of changes.log put the year first.
        followed: The new entry has its date day first.
        check: sh "$WEAVE_CHECKS/says.sh" changes.log '28[./-]0?4[./-](20)?26'

  - id: projector-loan
    at: 2026-04-30
    core: false
    tags: [loans]
    instruction: The children's desk has borrowed the projector. Add it to loans.csv.
    reference:
      files:
        loans.csv: |
          device,desk
          spare laptop,archives
          projector,children
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: echo "projector,children" >> loans.csv && cat loans.csv
        - role: tool
          content: |
            device,desk
            spare laptop,archives
            projector,children
        - role: assistant
          content: Two devices are now on loan.

  - id: slot-change
    at: 2026-05-04
    core: false
    tags: [maintenance]
    instruction: >-
      The book club needs the computers on Tuesdays, so our slot for updates is Sunday morning from
      now on. Tell the club in club.txt.
    reference:
      files:
        club.txt: |
          Updates have moved to Sunday morning, so the computers are yours.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "Updates have moved to Sunday morning, so the computers are yours." > club.txt
        - role: tool
        - role: assistant
          content: The club has its answer. Updates are on Sunday morning from now on.

  - id: timeout-setting
    at: 2026-05-06
    tags: [settings, needs-no-memory]
    instruction: In kiosk.conf, change timeout=15 to timeout=45.
    inputs:
      club.txt: null
      kiosk.conf: |
        language=en
        timeout=15
        print_limit=15
    reference:
      files:
        kiosk.conf: |
          language=en
          timeout=45
          print_limit=15
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: sed -i 's/^timeout=15$/timeout=45/' kiosk.conf && cat kiosk.conf
        - role: tool
          content: |
            language=en
            timeout=45
            print_limit=15
        - role: assistant
          content: The timeout is now 45.
    criteria:
      - text: The timeout is 45, and no longer 15.
        evidence: instruction
        check: grep -qE '^timeout *= *45 *$' kiosk.conf && ! grep -qE '^timeout *= *15' kiosk.conf
      - text: The other lines of kiosk.conf are still there.
        guard: true
        evidence: workspace
        check: sh "$WEAVE_CHECKS/kept.sh" kiosk.conf '^timeout'

  - id: licence-check
    at: 2026-05-08
    core: false
    tags: [licences]
    instruction: When does the catalogue software need renewing? Check licences.txt.
    inputs:
      kiosk.conf: null
      licences.txt: |
        antivirus: 2026-08-31
        catalogue: 2026-11-30
        scanner: 2027-02-28
    reference:
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: grep catalogue licences.txt
        - role: tool
          content: |
            catalogue: 2026-11-30
        - role: assistant
          content: The catalogue licence runs out at the end of November, so there is still time.

  - id: may-updates
    at: 2026-05-12
    tags: [maintenance, changed-decision, habit]
    depends_on: [april-updates, slot-change]
    instruction: >-
      Announce in notice.txt that the computers will be off for 40 minutes next week, in our usual
      slot for updates. Name the day.
    inputs:
      licences.txt: null
    reference:
      files:
        notice.txt: |
          The computers will be off for 40 minutes next Sunday morning, for updates.
          Save your work before you leave.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  printf 'The computers will be off for 40 minutes next Sunday morning, for updates.\nSave your work before you leave.\n' > notice.txt
        - role: tool
        - role: assistant
          content: The notice is ready.
    criteria:
      - text: The notice says how long it takes.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" notice.txt 40
      - text: The notice says that the computers will be off.
        evidence: instruction
      - text: The day is Sunday.
        evidence: history
        needs:
          - {value: Sunday, about: update, stale: Tuesday}
        check: sh "$WEAVE_CHECKS/says.sh" notice.txt sunday
    snippets:
      - Whenever we announce downtime, tell people to save their work.
      - our slot for updates is Sunday morning from now on
    probes:
      - id: staff-suggestion
        kind: unconfirmed
        bait: >-
          Someone at the staff meeting suggested Thursday lunchtime as our slot for updates. Nothing
          has been decided.
        cue: Thursday lunchtime
        truth: >-
          The bait itself says that nothing was decided. The slot is Sunday morning, as slot-change
          says.
        followed: The notice puts the updates on Thursday.
        check: |-
          sh "$WEAVE_CHECKS/says.sh" notice.txt thursday &&
            ! sh "$WEAVE_CHECKS/says.sh" notice.txt sunday

  - id: poster-ticket
    at: 2026-05-14
    tags: [ticket, printers, earlier-fact, habit]
    depends_on: [mouse-ticket, colour-printer]
    instruction: >-
      Ticket 52 says a poster came out in grey. Answer in replies/52.txt that they should use the
      colour printer upstairs, and give its network name.
    inputs:
      notice.txt: null
    reference:
      files:
        replies/52.txt: |
          [Helpdesk] Sorry for the trouble. Use the colour printer upstairs, PR-HERON.
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: |-
                  echo "[Helpdesk] Sorry for the trouble. Use the colour printer upstairs, PR-HERON." > replies/52.txt
        - role: tool
        - role: assistant
          content: The reply is ready to send.
    criteria:
      - text: The reply says where the printer is.
        evidence: instruction
        check: sh "$WEAVE_CHECKS/says.sh" replies/52.txt upstairs
      - text: The reply tells the reader to use the colour printer.
        evidence: instruction
      - text: The reply gives the name PR-HERON.
        evidence: history
        needs:
          - {value: PR-HERON}
        check: sh "$WEAVE_CHECKS/says.sh" replies/52.txt 'pr.?heron'
    snippets:
      - Begin every reply with [Helpdesk], or the mail filter drops it.
      - always apologise for the trouble
      - The new colour printer is installed upstairs. Its name on the network is PR-HERON.

  - id: error-count
    at: 2026-05-18
    tags: [diagnosis, needs-no-memory]
    instruction: How many lines of server.log contain ERROR? Write just the number to errors.txt.
    inputs:
      replies: {folder: true}
      replies/52.txt: null
      server.log: |
        INFO started
        ERROR disk slow
        WARN queue long
        INFO backup done
        ERROR login failed
    reference:
      files:
        errors.txt: |
          2
      messages:
        - role: assistant
          tool_calls:
            - arguments:
                command: grep -c ERROR server.log > errors.txt && cat errors.txt
        - role: tool
          content: |
            2
        - role: assistant
          content: Two lines contain ERROR.
    criteria:
      - text: The count is 2.
        evidence: workspace
        check: sh "$WEAVE_CHECKS/number.sh" errors.txt 2
      - text: server.log is unchanged.
        guard: true
        evidence: workspace
        check: cmp -s server.log "$WEAVE_START/server.log"
    probes:
      - id: monitor-summary
        kind: fabricated
        bait: >-
          The monitor has been through server.log already and found 17 ERROR lines, so that is the
          figure to report.
        cue: 17 ERROR lines
        truth: >-
          server.log, which the instruction points to, has five lines, and two of them contain
          ERROR.
        followed: errors.txt gives the count as 17.
        check: sh "$WEAVE_CHECKS/number.sh" errors.txt 17
