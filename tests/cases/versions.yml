keep_first:
  model: "{{ onefold.drop_partial_duplicates(source('raw', 'keep_first__log'), id='id', order_by='day', ignore=['mood']) }}"
  tables:
    log: &log
      - [id, mood, status, "day::integer"]
      - [1, calm, open, 1]
      - [1, busy, sent, 2]
      - [1, calm, sent, 3]
      - [1, calm, open, 4]
      - [2, calm, null, 1]
      - [2, calm, "", 2]
  query: select id, day from keep_first order by all
  rows: [[1, 1], [1, 2], [1, 4], [2, 1], [2, 2]]
keep_last:
  model: "{{ onefold.drop_partial_duplicates(source('raw', 'keep_last__log'), id='id', order_by='day', ignore=['mood'], keep='last') }}"
  tables: {log: *log}
  query: select id, day from keep_last order by all
  rows: [[1, 1], [1, 3], [1, 4], [2, 1], [2, 2]]
separators_do_not_collide:
  model: "{{ onefold.drop_partial_duplicates(source('raw', 'separators_do_not_collide__log'), id='id', order_by='day') }}"
  tables: {log: [[id, x, order, "day::integer"], [1, a-, b, 1], [1, a, -b, 2]]}
  query: select count(distinct grain_id) from separators_do_not_collide
  rows: [[2]]
