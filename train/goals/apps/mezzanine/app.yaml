start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /admin/
databases: [site.db]
login:
  page: /admin/login/?next=/admin/
  fields: {username: sam, password: low-tide-42, mezzanine_login_interface: admin}
  proof: Dashboard
facts: |
  select 'page ' || id id, title, slug, parent_id parent, content_model type, iif(status = 1, 'draft', 'live') status,
      in_menus menus, nullif(login_required, 0) login, _meta_title meta_title, date(expiry_date) expires,
      keywords_string keywords, (select content from pages_richtextpage where page_ptr_id = id) content
    from pages_page;
  select 'page ' || page_ptr_id id, button_text button, email_copies copies, email_from sender, email_subject subject,
      send_email, content, response
    from forms_form;
  select 'field ' || id id, form_id form, label, field_type type, required, visible from forms_field;
  select 'entry ' || id id, form_id form,
      (select group_concat(value, '|') from
        (select value from forms_fieldentry where entry_id = e.id order by field_id)) answers
    from forms_formentry e;
  select 'post ' || id id, title, content, iif(status = 1, 'draft', 'live') status, allow_comments comments,
      date(publish_date) published, date(expiry_date) expires, keywords_string keywords,
      (select group_concat(blogcategory_id) from
        (select blogcategory_id from blog_blogpost_categories where blogpost_id = p.id order by 1)) categories
    from blog_blogpost p;
  select 'category ' || id id, title from blog_blogcategory;
  select 'comment ' || id id, object_pk post, comment, iif(is_public and not is_removed, 'yes', null) shown
    from django_comments;
  select 'redirect ' || id id, old_path, new_path from django_redirect;
  select 'user ' || username id, email, first_name, last_name, is_active active, is_staff staff, is_superuser superuser
    from auth_user;
  select 'setting' id, max(iif(name = 'SITE_TITLE', value, null)) title,
      coalesce(max(iif(name = 'SITE_TAGLINE', value, null)), 'An open source content management platform.') tagline,
      coalesce(max(iif(name = 'BLOG_POST_PER_PAGE', value, null)), '5') posts_per_page,
      coalesce(max(iif(name = 'SEARCH_PER_PAGE', value, null)), '10') results_per_page
    from conf_setting;
