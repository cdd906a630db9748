start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /postorius/lists/
databases: [var/data/mailman.db, site.db]
login:
  page: /accounts/login/
  fields: {login: nora, password: green-kettle-51}
  proof: Sign Out
facts: |
  attach 'site.db' as site;
  select 'list ' || list_name id, mail_host host, display_name, description, info, subject_prefix, preferred_language, advertised,
      anonymous_list, archive_policy, archive_rendering_mode, allow_list_posts, include_rfc2369_headers,
      admin_immed_notify, admin_notify_mchanges, administrivia, autoresponse_grace_period, autorespond_owner,
      autoresponse_owner_text, autorespond_postings, autoresponse_postings_text, autorespond_requests,
      autoresponse_request_text, filter_action, filter_content, collapse_alternatives, convert_html_to_plaintext,
      bounce_info_stale_after, bounce_notify_owner_on_bounce_increment, bounce_notify_owner_on_disable,
      bounce_notify_owner_on_removal, bounce_score_threshold, bounce_you_are_disabled_warnings,
      bounce_you_are_disabled_warnings_interval, forward_unrecognized_bounces_to, process_bounces,
      dmarc_mitigate_action, dmarc_mitigate_unconditionally, dmarc_moderation_notice, dmarc_wrapped_message_text,
      default_member_action, default_nonmember_action, digests_enabled, digest_send_periodic, digest_size_threshold,
      digest_volume_frequency, emergency, first_strip_reply_to, gateway_to_mail, gateway_to_news, linked_newsgroup,
      max_days_to_hold, max_message_size, max_num_recipients, newsgroup_moderation, nntp_prefix_subject_too,
      personalize, posting_pipeline, reply_goes_to_list, reply_to_address, require_explicit_destination,
      respond_to_post_requests, member_roster_visibility, send_goodbye_message, send_welcome_message,
      subscription_policy, unsubscription_policy,
      nullif(instr(accept_these_nonmembers, cast('@' as blob)), 0) accepted_senders,
      nullif(instr(hold_these_nonmembers, cast('@' as blob)), 0) held_senders,
      nullif(instr(reject_these_nonmembers, cast('@' as blob)), 0) rejected_senders,
      nullif(instr(discard_these_nonmembers, cast('@' as blob)), 0) discarded_senders,
      nullif(instr(dmarc_addresses, cast('@' as blob)), 0) dmarc_addresses,
      (select group_concat(alias) from acceptablealias where mailing_list_id = l.id) aliases,
      (select group_concat(filter_pattern) from contentfilter where mailing_list_id = l.id) content_filters,
      (select group_concat(name) from listarchiver where mailing_list_id = l.id and _is_enabled) archivers,
      (select group_concat(header || ' ' || pattern || ' ' || ifnull(chain, 'default')) from headermatch
        where mailing_list_id = l.id) header_filters
    from mailinglist l;
  create temp view choices as
    select id, nullif(acknowledge_posts, 0) acknowledge, nullif(hide_address, 1) hide_address,
        nullif(receive_list_copy, 1) list_copy, nullif(receive_own_postings, 1) own_postings,
        nullif(delivery_mode, 1) mode, nullif(delivery_status, 1) delivery, nullif(preferred_language, 'en') language
      from preferences;
  select substr(list_id, 1, instr(list_id, '.') - 1) || ' '
        || case role when 1 then 'member' when 2 then 'owner' when 3 then 'moderator' else 'nonmember' end || ' '
        || email id,
      'yes' listed, moderation_action, acknowledge, hide_address, list_copy, own_postings, mode, delivery, language
    from member m left join user u on u.id = m.user_id
      join address a on a.id = ifnull(m.address_id, u._preferred_address_id)
      left join choices c on c.id = m.preferences_id;
  select 'address ' || email id, 'yes' known, display_name name, acknowledge, hide_address, list_copy, own_postings,
      mode, delivery, language
    from address a left join choices c on c.id = preferences_id;
  select 'user ' || u.id id, display_name name, acknowledge, hide_address, list_copy, own_postings, mode, delivery,
      language
    from user u left join choices c on c.id = preferences_id;
  select 'domain ' || mail_host id, 'yes' listed, description, alias_domain,
      (select group_concat(email) from domain_owner o join address using (user_id) where domain_id = d.id) owners
    from domain d;
  select 'ban ' || ifnull(substr(list_id, 1, instr(list_id, '.') - 1), 'everywhere') || ' ' || email id, 'yes' listed
    from ban;
  select 'message ' || id id, 'yes' held from _request;
  select 'message ' || request id, action from decision;
  select 'request ' || trim(value, '"') id, 'yes' pending from pendedkeyvalue where key = 'email';
  select 'template ' || identifier || ' ' || name id, data text from postorius_emailtemplate;
  select 'account ' || u.id id, username, first_name, last_name, password, timezone,
      (select group_concat(email) from account_emailaddress where user_id = u.id) emails
    from auth_user u left join django_mailman3_profile on user_id = u.id;
  select 'site ' || id id, domain, name from django_site;
