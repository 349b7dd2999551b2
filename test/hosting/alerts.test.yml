# For `promtool test rules`. A value is a minute, and each check lists every alert that fires at its time.
rule_files: [../../hosting/alerts.yml]

tests:
  - name: a restart for an upgrade wakes nobody, and a keeper that stays down does
    interval: 1m
    input_series:
      - { series: 'up{job="drawproof-keeper", instance="a"}', values: 1x9 0x5 1x20 0x60 }
    promql_expr_test:
      - expr: &firing count by (alertname, severity) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples: []
      - expr: *firing
        eval_time: 50m
        exp_samples: []
      - expr: *firing
        eval_time: 55m
        exp_samples:
          - { labels: '{alertname="DrawproofNoKeeper", severity="page"}', value: 1 }

  - name: no keeper is scraped at all
    interval: 1m
    input_series:
      - { series: 'up{job="other"}', values: 1x30 }
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="DrawproofNoKeeper", severity="page"}', value: 1 }

  - name: the only keeper is unhealthy, which is told once though the day is overdue too
    interval: 1m
    input_series:
      - { series: 'up{job="drawproof-keeper", instance="a"}', values: 1x600 }
      - { series: 'drawproof_healthy{job="drawproof-keeper", instance="a"}', values: 1x29 0x200 }
      - { series: 'drawproof_locked{job="drawproof-keeper", instance="a"}', values: 0x230 }
      - { series: 'drawproof_due_timestamp_seconds{job="drawproof-keeper", instance="a"}', values: 0x230 }
    promql_expr_test:
      - expr: *firing
        eval_time: 31m
        exp_samples: []
      - expr: *firing
        eval_time: 33m
        exp_samples:
          - { labels: '{alertname="DrawproofDayHeldUp", severity="page"}', value: 1 }
      - expr: *firing
        eval_time: 2h
        exp_samples:
          - { labels: '{alertname="DrawproofDayHeldUp", severity="page"}', value: 1 }

  - name: one of two keepers is down
    interval: 1m
    input_series:
      - { series: 'up{job="drawproof-keeper", instance="a"}', values: 0x60 }
      - { series: 'up{job="drawproof-keeper", instance="b"}', values: 1x60 }
      - { series: 'drawproof_healthy{job="drawproof-keeper", instance="b"}', values: 1x60 }
    promql_expr_test:
      - expr: *firing
        eval_time: 25m
        exp_samples: []
      - expr: *firing
        eval_time: 35m
        exp_samples:
          - { labels: '{alertname="DrawproofOneKeeperFails", severity="ticket"}', value: 1 }

  - name: one of two keepers has a node that stands still
    interval: 1m
    input_series:
      - { series: 'up{job="drawproof-keeper", instance="a"}', values: 1x600 }
      - { series: 'up{job="drawproof-keeper", instance="b"}', values: 1x600 }
      - { series: 'drawproof_healthy{job="drawproof-keeper", instance="a"}', values: 0x200 }
      - { series: 'drawproof_healthy{job="drawproof-keeper", instance="b"}', values: 1x200 }
      - { series: 'drawproof_locked{job="drawproof-keeper", instance="a"}', values: 0x200 }
      - { series: 'drawproof_locked{job="drawproof-keeper", instance="b"}', values: 1x99 0x100 }
      - { series: 'drawproof_due_timestamp_seconds{job="drawproof-keeper", instance="a"}', values: 0x200 }
      - { series: 'drawproof_due_timestamp_seconds{job="drawproof-keeper", instance="b"}', values: 0x99 86400x100 }
    promql_expr_test:
      - expr: *firing
        eval_time: 90m
        exp_samples:
          - { labels: '{alertname="DrawproofOneKeeperFails", severity="ticket"}', value: 1 }
      - expr: *firing
        eval_time: 3h
        exp_samples:
          - { labels: '{alertname="DrawproofOneKeeperFails", severity="ticket"}', value: 1 }

  - name: a keeper keeps restarting, and locks no day
    interval: 1m
    input_series:
      - { series: 'up{job="drawproof-keeper", instance="a"}', values: 1x600 }
      - { series: 'drawproof_healthy{job="drawproof-keeper", instance="a"}', values: 1x100 }
      - { series: 'process_start_time_seconds{job="drawproof-keeper", instance="a"}', values: 0+60x100 }
      - { series: 'drawproof_locked{job="drawproof-keeper", instance="a"}', values: 0x100 }
      - { series: 'drawproof_due_timestamp_seconds{job="drawproof-keeper", instance="a"}', values: 0x100 }
    promql_expr_test:
      - expr: *firing
        eval_time: 3m
        exp_samples: []
      - expr: *firing
        eval_time: 1h
        exp_samples:
          - { labels: '{alertname="DrawproofKeeperRestarts", severity="ticket"}', value: 1 }
      - expr: *firing
        eval_time: 70m
        exp_samples:
          - { labels: '{alertname="DrawproofKeeperRestarts", severity="ticket"}', value: 1 }
          - { labels: '{alertname="DrawproofDayNotLocked", severity="page"}', value: 1 }

  - name: a day is locked for hours, as a game may need
    interval: 1m
    input_series:
      - { series: 'up{job="drawproof-keeper", instance="a"}', values: 1x600 }
      - { series: 'drawproof_healthy{job="drawproof-keeper", instance="a"}', values: 1x600 }
      - { series: 'drawproof_locked{job="drawproof-keeper", instance="a"}', values: 1x600 }
      - { series: 'drawproof_due_timestamp_seconds{job="drawproof-keeper", instance="a"}', values: 0x600 }
    promql_expr_test:
      - expr: *firing
        eval_time: 9h
        exp_samples: []

  - name: what can wait is a ticket, once it has lasted
    interval: 1m
    input_series:
      - { series: 'up{job="drawproof-keeper", instance="a"}', values: 1x600 }
      - { series: 'drawproof_doctor_failures{job="drawproof-keeper", instance="a"}', values: 1x600 }
      - { series: 'drawproof_doctor_warnings{job="drawproof-keeper", instance="a"}', values: 1x600 }
      - { series: 'drawproof_earlier_days{job="drawproof-keeper", instance="a"}', values: 2x600 }
    promql_expr_test:
      - expr: *firing
        eval_time: 25m
        exp_samples: []
      - expr: *firing
        eval_time: 2h
        exp_samples:
          - { labels: '{alertname="DrawproofNextLockWillFail", severity="ticket"}', value: 1 }
      - expr: *firing
        eval_time: 7h
        exp_samples:
          - { labels: '{alertname="DrawproofNextLockWillFail", severity="ticket"}', value: 1 }
          - { labels: '{alertname="DrawproofDoctorWarns", severity="ticket"}', value: 1 }
          - { labels: '{alertname="DrawproofEarlierDays", severity="ticket"}', value: 1 }

  - name: the webhook drops its first message
    interval: 1m
    input_series:
      - { series: 'up{job="drawproof-keeper", instance="a"}', values: 1x600 }
      - {
          series: 'drawproof_events_total{job="drawproof-keeper", instance="a", event="undelivered"}',
          values: 0x9 1x590,
        }
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples: []
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="DrawproofWebhookFails", severity="ticket"}', value: 1 }
      - expr: *firing
        eval_time: 7h
        exp_samples: []
