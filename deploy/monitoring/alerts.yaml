# Prometheus rules. docs/operations.md says what to do on each.
groups:
  - name: vouch
    rules:
      - alert: VouchCallsFailing
        expr: |
          sum by (service) (rate(vouch_call_duration_seconds_count{outcome=~"unavailable|internal"}[5m]))
            / sum by (service) (rate(vouch_call_duration_seconds_count[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations: { summary: 'More than 5% of the calls to {{ $labels.service }} fail.' }
      - alert: VouchSearchSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(vouch_call_duration_seconds_bucket{call="search"}[5m]))) > 1
        for: 15m
        labels: { severity: warning }
        annotations: { summary: 'One search in twenty takes over a second.' }
      - alert: VouchWorkStuck
        expr: max by (service) (vouch_unfinished_age_seconds) > 900
        for: 5m
        labels: { severity: warning }
        annotations: { summary: 'Work from {{ $labels.service }} has waited over 15 minutes.' }
      - alert: VouchDeadLetters
        expr: max by (service) (vouch_dead_letters) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: 'Work from {{ $labels.service }} was given up on.' }
      - alert: VouchRecallDegraded
        expr: sum(rate(vouch_recalls_total{degraded="true"}[5m])) / sum(rate(vouch_recalls_total[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations: { summary: 'Recall is answering without a model or the index.' }
      - alert: VouchInboxNeglected
        expr: max(vouch_inbox_age_seconds) > 7 * 86400
        labels: { severity: info }
        annotations: { summary: 'A proposal has waited a week for review.' }
