start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /catalogue/
databases: [site.db]
login:
  page: /accounts/login/?next=/catalogue/
  fields: {login-username: sam@example.org, login-password: hill-walk-42, login_submit: Log In}
  proof: Logout
facts: |
  select 'product ' || p.id id, title, description, is_public public, price, num_in_stock stock,
      (select group_concat(category_id) from catalogue_productcategory where product_id = p.id) categories
    from catalogue_product p left join partner_stockrecord on product_id = p.id;
  select 'category ' || id id, name, description, depth, is_public public from catalogue_category;
  select lower(status) || ' basket ' || product_id id, sum(quantity) quantity
    from basket_line join basket_basket b on b.id = basket_id where status in ('Open', 'Saved') group by 1;
  select 'wish list ' || id id, name, visibility,
      (select group_concat(product_id) from wishlists_line where wishlist_id = w.id) products
    from wishlists_wishlist w;
  select 'review ' || id id, product_id product, title, score, body from reviews_productreview;
  select 'user ' || id id, first_name, last_name, email, password, is_active active from auth_user;
  select 'address ' || id id, line1, line2, line3, line4 city, state, postcode, country_id country,
      phone_number phone, notes, is_default_for_shipping shipping, is_default_for_billing billing
    from address_useraddress;
  select 'order ' || number id, status,
      (select group_concat(message, ' | ') from order_ordernote where order_id = o.id and note_type != 'System') notes
    from order_order o;
  select 'partner ' || id id, name from partner_partner;
  select 'product type ' || id id, name from catalogue_productclass;
  select 'range ' || id id, name from offer_range;
  select 'page ' || id id, title from django_flatpage;
