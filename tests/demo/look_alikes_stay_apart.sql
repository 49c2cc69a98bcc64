-- Twins, and a father and son of one name, share nearly everything and are still four people.
select count(distinct entity_id) as entity_count
from {{ ref("customer_crosswalk") }}
where source_name = 'billing' and record_id in ('1005', '1006', '1007', '1008')
having count(distinct entity_id) <> 4
