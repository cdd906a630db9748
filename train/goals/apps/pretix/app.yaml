start: exec python $APP/../shared/manage.py runserver --noreload --nostatic --skip-checks 127.0.0.1:$PORT
home: /control/event/arts/jazz/
databases: [db.sqlite3]
login:
  page: /control/login
  fields: {email: rosa@example.org, password: blue-curtain-19}
  proof: Rosa Lind
facts: |
  select 'order ' || code id, status, email, total, comment, date(expires) expires,
      nullif(checkin_attention, 0) attention,
      (select group_concat(attendee_name_cached) from pretixbase_orderposition where order_id = o.id) attendee,
      (select nullif(count(*), 0) from pretixbase_checkin join pretixbase_orderposition p on p.id = position_id
        where order_id = o.id) checkins,
      (select sum(amount) from pretixbase_orderrefund where order_id = o.id) refunded,
      (select nullif(count(*), 0) from pretixbase_logentry
        where object_id = o.id and action_type = 'pretix.event.order.email.resend') resent
    from pretixbase_order o;
  -- A text that can be translated is stored as JSON once its form has been saved.
  select 'product ' || id id, iif(json_valid(name), name ->> 'en', name) name, default_price price, active,
      iif(json_valid(description), description ->> 'en', description) description, category_id category,
      event_id event, max_per_order
    from pretixbase_item;
  select 'category ' || id id, iif(json_valid(name), name ->> 'en', name) name from pretixbase_itemcategory;
  select 'quota ' || id id, name, size,
      (select group_concat(item_id) from (select item_id from pretixbase_quota_items where quota_id = q.id
        order by item_id)) products
    from pretixbase_quota q;
  select 'voucher ' || code id, event_id event, price_mode mode, value, max_usages uses, item_id product,
      quota_id quota, date(valid_until) until
    from pretixbase_voucher;
  select 'event ' || slug id, iif(json_valid(name), name ->> 'en', name) name, live, nullif(testmode, 0) testmode,
      iif(json_valid(location), location ->> 'en', location) location, date_from, date_to, presale_end
    from pretixbase_event;
  select 'door ' || id id, name from pretixbase_checkinlist;
  select 'invite ' || id id, email from pretixbase_teaminvite;
  select 'gift card ' || id id, (select sum(value) from pretixbase_giftcardtransaction where card_id = g.id) value
    from pretixbase_giftcard g;
  select 'user ' || id id, fullname, email from pretixbase_user;
