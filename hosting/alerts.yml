# Prometheus rules for keepers. Scrape those of one Stadium as one job, whose name starts with "drawproof-keeper".
# `page` means that a day is held up and no keeper copes. `ticket` can wait for working hours.
groups:
  - name: drawproof-keeper
    rules:
      - alert: DrawproofNoKeeper
        expr: max by (job) (up{job=~"drawproof-keeper.*"}) == 0 or absent(up{job=~"drawproof-keeper.*"})
        for: 15m
        labels: { severity: page }
        annotations:
          summary: No keeper answers. Read its log, and start it.

      # The keeper has already waited out its --patience.
      - alert: DrawproofDayHeldUp
        expr: max by (job) (drawproof_healthy) == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: Every keeper has a lasting problem. Its /health names it.

      # For a keeper that hangs or keeps restarting, and so never runs out of patience.
      - alert: DrawproofDayNotLocked
        expr: >
          min by (job) (time() - drawproof_due_timestamp_seconds and drawproof_locked == 0) > 3600
          unless on (job) max by (job) (drawproof_locked) == 1
          unless on (job) max by (job) (drawproof_healthy) == 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: A day has been due for an hour, and is not locked. Run drawproof status and drawproof doctor.

      - alert: DrawproofOneKeeperFails
        expr: >
          (up{job=~"drawproof-keeper.*"} == 0 or drawproof_healthy == 0)
          and on (job) max by (job) (drawproof_healthy) == 1
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: One keeper is down or has a lasting problem, while another does the work.

      - alert: DrawproofKeeperRestarts
        expr: changes(process_start_time_seconds{job=~"drawproof-keeper.*"}[1h]) > 5
        labels: { severity: ticket }
        annotations:
          summary: The keeper keeps restarting. Read its log.

      - alert: DrawproofNextLockWillFail
        expr: drawproof_doctor_failures > 0
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: The doctor finds that the next day would stall. Run drawproof doctor before it is due.

      # The doctor looks once an hour, so this outlasts one spike in the price of gas.
      - alert: DrawproofDoctorWarns
        expr: drawproof_doctor_warnings > 0
        for: 3h
        labels: { severity: ticket }
        annotations:
          summary: The doctor warns, as of funds for under a week. The keeper's /health has the finding.

      - alert: DrawproofEarlierDays
        expr: drawproof_earlier_days > 0
        for: 6h
        labels: { severity: ticket }
        annotations:
          summary: An earlier day is not drawn, settled and verified. The keeper's /health lists it.

      - alert: DrawproofWebhookFails
        expr: increase(drawproof_events_total{event="undelivered"}[6h]) > 0
        labels: { severity: ticket }
        annotations:
          summary: A message for the webhook was dropped. The keeper's log says why.
