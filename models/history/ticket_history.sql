{{ onefold.drop_partial_duplicates(ref("ticket_snapshots"), id="ticket_id", order_by="loaded_on", ignore=["seen_by"]) }}
