start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /
databases: [site.db]
login:
  page: /accounts/login/
  fields: {username: ines, password: slow-river-64}
  proof: Logout
facts: |
  select 'plan ' || id id, name, text, is_active active, parent_id parent, extra_link link,
      (select name from management_product where id = product_id) product,
      (select value from management_version where id = product_version_id) version,
      (select name from testplans_plantype where id = type_id) type,
      (select group_concat(name) from management_tag g join testplans_testplantag on tag_id = g.id
        where plan_id = p.id) tags
    from testplans_testplan p;
  select 'case ' || id id, summary, text, notes, nullif(is_automated, 0) automated,
      (select p.name from management_product p join testcases_category k on product_id = p.id
        where k.id = category_id) product,
      (select name from testcases_testcasestatus where id = case_status_id) status,
      (select value from management_priority where id = priority_id) priority,
      (select username from auth_user where id = default_tester_id) tester,
      (select group_concat(plan_id) from (select plan_id from testcases_testcaseplan where case_id = c.id
        order by plan_id)) plans,
      (select group_concat(name) from management_component m join testcases_testcasecomponent on component_id = m.id
        where case_id = c.id) components,
      (select group_concat(name) from management_tag g join testcases_testcasetag on tag_id = g.id
        where case_id = c.id) tags
    from testcases_testcase c;
  select 'run ' || id id, summary, notes, plan_id plan, iif(stop_date is null, null, 'yes') finished,
      (select username from auth_user where id = manager_id) manager,
      (select username from auth_user where id = default_tester_id) tester,
      (select group_concat(name) from management_tag g join testruns_testruntag on tag_id = g.id
        where run_id = r.id) tags
    from testruns_testrun r;
  select 'run ' || run_id || ' case ' || case_id id,
      (select name from testruns_testexecutionstatus where id = status_id) status,
      (select username from auth_user where id = assignee_id) assignee
    from testruns_testexecution;
  select 'bug ' || id id, summary, iif(status, 'open', 'closed') status,
      (select name from management_product where id = product_id) product,
      (select username from auth_user where id = assignee_id) assignee,
      (select group_concat(name) from management_tag g join bugs_bug_tags on tag_id = g.id where bug_id = b.id) tags
    from bugs_bug b;
  select replace(model, 'test', '') || ' ' || object_pk id, group_concat(comment, ' | ') comments
    from django_comments join django_content_type t on t.id = content_type_id group by 1;
  select 'product ' || id id, name from management_product;
  select 'version ' || id id, value, product_id product from management_version;
  select 'build ' || id id, name, version_id version from management_build;
  select 'user ' || username id, first_name, last_name, email, is_active active from auth_user;
