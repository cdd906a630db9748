start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /admin/
databases: [site.db]
login:
  page: /admin/login/?next=/admin/
  fields: {username: rosa, password: wet-moss-58}
  proof: Site administration
# A page has a draft, which is edited, and a live copy, which publishing replaces. Both go by the draft's number.
facts: |
  select iif(p.publisher_is_draft, 'page ' || p.id, 'live ' || p.publisher_public_id) id, title, slug, menu_title,
      page_title, meta_description description, redirect, iif(has_url_overwrite, t.path, null) address, template,
      reverse_id, application_urls application, navigation_extenders, date(publication_end_date) until,
      iif(published, 'yes', 'no') published, iif(in_navigation, 'yes', 'no') menu, nullif(is_home, 0) home,
      nullif(soft_root, 0) soft_root, nullif(login_required, 0) login, nullif(xframe_options, 0) frames,
      (select id from cms_page where node_id = n.parent_id and publisher_is_draft) parent,
      (select count(*) from cms_treenode s where s.parent_id is n.parent_id and s.path < n.path) position,
      (select group_concat(coalesce(body, plugin_type), ' | ') from cms_page_placeholders h
        join cms_cmsplugin c on c.placeholder_id = h.placeholder_id
        left join djangocms_text_ckeditor_text on cmsplugin_ptr_id = c.id where h.page_id = p.id) text
    from cms_page p join cms_title t on page_id = p.id join cms_treenode n on n.id = node_id;
  select 'post ' || p.id id, title, subtitle, slug, abstract, post_text text, meta_description description, meta_title,
      meta_keywords, date(date_published) since, date(date_published_end) until, date(date_featured) featured,
      iif(publish, 'yes', 'no') published, iif(enable_comments, 'yes', 'no') comments,
      iif(include_in_rss, 'yes', 'no') feed, main_image_thumbnail_id thumbnail, main_image_full_id full_image,
      (select username from auth_user where id = author_id) author,
      (select group_concat(blogcategory_id) from (select blogcategory_id from djangocms_blog_post_categories
        where post_id = p.id order by 1)) categories,
      (select group_concat(name) from (select name from taggit_tag g join taggit_taggeditem on tag_id = g.id
        where object_id = p.id order by 1)) tags
    from djangocms_blog_post p left join djangocms_blog_post_translation on master_id = p.id;
  select 'category ' || c.id id, name, slug, meta_description description, parent_id parent
    from djangocms_blog_blogcategory c left join djangocms_blog_blogcategory_translation on master_id = c.id;
  select 'blog ' || c.id id, namespace, app_title title, object_name,
      cast(app_data ->> '$.config.paginate_by' as text) page_size, app_data ->> '$.config.url_patterns' permalinks,
      app_data ->> '$.config.default_published' publish, app_data ->> '$.config.use_placeholder' placeholder,
      app_data ->> '$.config.use_abstract' abstract, app_data ->> '$.config.set_author' author,
      app_data ->> '$.config.menu_structure' menu
    from djangocms_blog_blogconfig c left join djangocms_blog_blogconfig_translation on master_id = c.id;
  select 'tag ' || id id, name, slug from taggit_tag;
  select 'user ' || id id, username, first_name, last_name, email, password, iif(is_active, 'yes', 'no') active,
      iif(is_staff, 'yes', 'no') staff, iif(is_superuser, 'yes', 'no') superuser,
      (select group_concat(group_id) from (select group_id from auth_user_groups where user_id = u.id order by 1)) groups,
      (select group_concat(permission_id) from auth_user_user_permissions where user_id = u.id) permissions
    from auth_user u;
  select 'group ' || id id, name,
      (select group_concat(permission_id) from auth_group_permissions where group_id = g.id) permissions
    from auth_group g;
  select 'redirect ' || id id, old_path old, new_path new from django_redirect;
  select 'site ' || id id, domain, name from django_site;
  select 'folder ' || id id, name, parent_id parent, owner_id owner from filer_folder;
  select 'file ' || id id, original_filename name from filer_file;
  select 'thumbnail ' || id id, name, width, height, crop, upscale from filer_thumbnailoption;
  select 'static ' || id id, name, code from cms_staticplaceholder;
