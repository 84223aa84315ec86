# For `promtool test rules`. In each case the alert is quiet on healthy figures, and then fires on bad ones.
rule_files: [alerts.yaml]
tests:
  - name: calls fail, and refusals of bad requests do not count
    interval: 1m
    input_series:
      - series: vouch_call_duration_seconds_count{service="audit", outcome="ok"}
        values: 0+100x60
      - series: vouch_call_duration_seconds_count{service="audit", outcome="forbidden"}
        values: 0+100x60
      - series: vouch_call_duration_seconds_count{service="audit", outcome="unavailable"}
        values: 0+4x30 128+8x29
      - series: vouch_call_duration_seconds_count{service="audit", outcome="internal"}
        values: 0+4x30 128+8x29
    alert_rule_test:
      - { alertname: VouchCallsFailing, eval_time: 30m }
      - alertname: VouchCallsFailing
        eval_time: 45m
        exp_alerts:
          - exp_labels: { severity: critical, service: audit }
            exp_annotations: { summary: 'More than 5% of the calls to audit fail.' }

  - name: searches are slow, and other slow calls do not count
    interval: 1m
    input_series:
      - series: vouch_call_duration_seconds_bucket{call="search", le="1"}
        values: 0+97x30 3000+90x29
      - series: vouch_call_duration_seconds_bucket{call="search", le="2.5"}
        values: 0+100x60
      - series: vouch_call_duration_seconds_bucket{call="search", le="+Inf"}
        values: 0+100x60
      - series: vouch_call_duration_seconds_bucket{call="remember", le="1"}
        values: 0+0x60
      - series: vouch_call_duration_seconds_bucket{call="remember", le="2.5"}
        values: 0+100x60
      - series: vouch_call_duration_seconds_bucket{call="remember", le="+Inf"}
        values: 0+100x60
    alert_rule_test:
      - { alertname: VouchSearchSlow, eval_time: 30m }
      - alertname: VouchSearchSlow
        eval_time: 55m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: 'One search in twenty takes over a second.' }

  - name: work is stuck, and the readings of replicas do not add up
    interval: 1m
    input_series:
      - series: vouch_unfinished_age_seconds{service="ingest", instance="a"}
        values: 600+0x30 960+60x29
      - series: vouch_unfinished_age_seconds{service="ingest", instance="b"}
        values: 600+0x30 960+60x29
    alert_rule_test:
      - { alertname: VouchWorkStuck, eval_time: 30m }
      - alertname: VouchWorkStuck
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: warning, service: ingest }
            exp_annotations: { summary: 'Work from ingest has waited over 15 minutes.' }

  - name: there is a dead letter
    interval: 1m
    input_series:
      - series: vouch_dead_letters{service="ingest"}
        values: 0+0x30 1+0x29
    alert_rule_test:
      - { alertname: VouchDeadLetters, eval_time: 30m }
      - alertname: VouchDeadLetters
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: warning, service: ingest }
            exp_annotations: { summary: 'Work from ingest was given up on.' }

  - name: recall is degraded
    interval: 1m
    input_series:
      - series: vouch_recalls_total{degraded="false"}
        values: 0+100x60
      - series: vouch_recalls_total{degraded="true"}
        values: 0+5x30 170+20x29
    alert_rule_test:
      - { alertname: VouchRecallDegraded, eval_time: 30m }
      - alertname: VouchRecallDegraded
        eval_time: 50m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: 'Recall is answering without a model or the index.' }

  - name: a proposal turns a week old
    interval: 1m
    input_series:
      - series: vouch_inbox_age_seconds
        values: 603000+60x60
    alert_rule_test:
      - { alertname: VouchInboxNeglected, eval_time: 30m }
      - alertname: VouchInboxNeglected
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: info }
            exp_annotations: { summary: 'A proposal has waited a week for review.' }
