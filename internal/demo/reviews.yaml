version: 1
name: reviews
rules: |
  Publish a review that is about the product, whether it praises it or not.
  Reject advertising and insults. Escalate anything about safety or the law.

queue:
  url: http://127.0.0.1:8099/reviews
  recipe:
    row: tbody tr
    fields:
      - {name: id, selector: "@data-id"}

item:
  url: /reviews/{{id}}
  recipe:
    fields:
      - {name: id, selector: "article@data-id"}
      - {name: product, selector: h1}
      - {name: text, selector: blockquote}
      - {name: status, selector: .status}
      - {name: csrf, selector: "meta[name=csrf-token]@content"}
  tokens: [csrf]

verdicts:
  publish:
    when: it is about the product
    request:
      url: /reviews/{{id}}/publish
      form: {csrf: "{{csrf}}"}
    expect: {status: Published}
  reject:
    when: it advertises or insults
    needs: {reason: [spam, abuse]}
    goal: set Reason to {{reason}} and press Reject
    expect: {status: "Rejected as {{reason}}"}
  escalate:
    when: it is about safety or the law, or you are unsure

limits: {batch_size: 25, per_minute: 120, errors_in_a_row: 3}
