- say: the sound crew's pre-show checklist
  kind: find
  url: ['(/sound/checklist|\d/12)/(\?|$)']
  solve: |
    click .wiki-article a:text-is("Sound")
    click .wiki-article a:has-text("Pre-show checklist")
- say: Could you find the page that says where the defibrillator is kept and open it?
  kind: find
  url: ['(/front-of-house/lost|\d/19)/(\?|$)']
  solve: |
    fill [name=q] => defibrillator
    press [name=q] => Enter
    click a:has-text("Lost property")
- say: Who has been editing the current ticket prices? Show me that page's revision history
  kind: find
  url: ['(/front-of-house/tickets/_|/17/)history/']
  solve: |
    click .wiki-article a:text-is("Front of House")
    click .wiki-article a:has-text("Ticket prices")
    click a:has-text("Changes")
- say: recent edits across the whole wiki
  kind: find
  url: ['/_plugin/globalhistory/']
  solve: |
    click .navbar a:has-text("sam")
    click a:has-text("Global history")
- say: I need the notes on the Tempest we did in 2019, not the recent one.
  kind: find
  from: /productions/tempest-2024/
  url: ['(/productions/tempest-2019|\d/21)/(\?|$)']
  solve: |
    click #article-breadcrumbs a:has-text("Productions")
    click .wiki-article a:has-text("(2019)")
- say: what files are attached to the lighting desk article?
  kind: find
  url: ['(/lighting/desk/_|/9/)plugin/attachments/$']
  solve: |
    click .wiki-article a:text-is("Lighting")
    click .wiki-article a:has-text("Lighting desk")
    click a:has-text("Attachments")
- say: next page of this list
  kind: find
  from: /archive/_dir/
  url: ['/archive/_dir/\?(.*&)?page=\s*2']
  solve: click .pagination a:has-text("2")
- say: Search the handbook for "interval" and leave me on the results.
  kind: find
  url: ['/_search/\?(.*&)?q="?interval"?(&|$)']
  solve: |
    fill [name=q] => interval
    press [name=q] => Enter
- say: Show me the list of pages that have been deleted
  kind: find
  url: ['/_admin/$']
  solve: |
    click .navbar a:has-text("sam")
    click a:has-text("Deleted articles")
- say: narrow this listing down to titles containing 201
  kind: find
  from: /archive/_dir/
  url: ['/archive/_dir/\?(.*&)?query=201(&|$)']
  solve: |
    fill #id_query => 201
    press #id_query => Enter
- say: Add a page under Lighting called "Followspot" that says "Keep the iris half open."
  kind: change
  want:
    article 54.title: Followspot
    article 54.content: 'Keep the iris half open\.?'
    article 54.path: lighting/.+
  may: [article 54.(summary|owner)]
  solve: |
    click .wiki-article a:text-is("Lighting")
    click button:has(.fa-file)
    click a:has-text("New article below")
    type #id_title => Followspot
    fill #id_content => Keep the iris half open.
    click [name=save_changes]
- say: new top-level article please
  kind: change
  values: {title: Wardrobe and wigs, slug: wardrobe, text: Label every costume.}
  want: {article 54.title: Wardrobe and wigs, article 54.content: 'Label every costume\.', article 54.path: wardrobe}
  may: [article 54.(summary|owner)]
  solve: |
    click button:has(.fa-file)
    click a:has-text("New article below")
    fill #id_title => Wardrobe and wigs
    fill #id_slug => wardrobe
    fill #id_content => Label every costume.
    click [name=save_changes]
- say: Rename the Hearing loop page to Induction loop. Leave its address alone.
  kind: change
  want: {article 14.title: Induction loop}
  may: [article 14.summary]
  solve: |
    click .wiki-article a:text-is("Sound")
    click .wiki-article a:has-text("Hearing loop")
    click a:has-text("Edit")
    fill #id_title => Induction loop
    click #id_save
- say: >-
    Replace the text of the Bar page with "The float is 80 pounds." and give "Bigger float" as the reason for the edit
  kind: change
  want: {article 15.content: 'The float is 80 pounds\.?', article 15.summary: Bigger float}
  solve: |
    click .wiki-article a:text-is("Front of House")
    click .wiki-article a:text-is("Bar")
    click a:has-text("Edit")
    fill #id_content => The float is 80 pounds.
    fill #id_summary => Bigger float
    click #id_save
- say: 'add a line at the end, keeping what''s there: Check the exit signs.'
  kind: change
  from: /lighting/checklist/
  want: {article 8.content: 'Warm the lamps\.\s+Check the exit signs\.?'}
  may: [article 8.summary]
  solve: |
    click a:has-text("Edit")
    append #id_content => Check the exit signs.
    click #id_save
- say: The caretaker's extension on the Contacts page is wrong, it's 317 now rather than 204. Can you fix it?
  kind: change
  want: {article 7.content: 'The caretaker is on extension 317\.?'}
  may: [article 7.summary]
  solve: |
    click .wiki-article a:text-is("Contacts")
    click a:has-text("Edit")
    fill #id_content => The caretaker is on extension 317.
    click #id_save
- say: Ravi wrecked the Sound desk page. Roll it back to the version before his edit.
  kind: change
  want: {article 13.content: 'Mute all channels before switching off\.'}
  may: [article 13.summary]
  solve: |
    click .wiki-article a:text-is("Sound")
    click .wiki-article a:has-text("Sound desk")
    click a:has-text("Changes")
    click [name=revision_id]:enabled
    click button:has-text("Switch to selected")
- say: go back to the revision labelled Spring increase
  kind: change
  from: /front-of-house/tickets/
  want: {article 17.content: 'Adults pay 12 pounds\.'}
  may: [article 17.summary]
  solve: |
    click a:has-text("Changes")
    click [name=revision_id][value="54"]
    click button:has-text("Switch to selected")
- say: lock the fire procedure so nobody can edit it
  kind: change
  want: {article 18.locked: '1'}
  may: [article 18.(summary|group_write|other_write)]
  solve: |
    click .wiki-article a:text-is("Front of House")
    click .wiki-article a:has-text("Fire procedure")
    click a[href$="/_settings/"]
    click #id_locked
    click [name=save]
- say: The Pantomime page under Productions is locked. Please open it up for editing again.
  kind: change
  want: {article 22.locked: ''}
  may: [article 22.summary]
  solve: |
    click .wiki-article a:text-is("Productions")
    click .wiki-article a:has-text("Pantomime")
    click a[href$="/_settings/"]
    click #id_locked
    click [name=save]
- say: Make lena the owner of Ladder safety and put it in the Crew leads group
  kind: change
  want: {article 10.owner: lena, article 10.group: Crew leads}
  solve: |
    click .wiki-article a:text-is("Lighting")
    click .wiki-article a:has-text("Ladder safety")
    click a[href$="/_settings/"]
    fill #id_owner_username => lena
    select #id_group => Crew leads
    click [name=save]
- say: Give this page to the Trustees group, and take away both reading and writing from everyone else.
  kind: change
  from: /archive/minutes-2017/
  want: {article 53.group: Trustees, article 53.other_read: 'no', article 53.other_write: 'no'}
  solve: |
    click a[href$="/_settings/"]
    select #id_group => Trustees
    click #id_other_read
    click #id_other_write
    click [name=save]
- say: notify me when Bar stock gets edited, by email too
  kind: change
  want: {watch 16.edits: '1', watch 16.emails: '1'}
  solve: |
    click .wiki-article a:text-is("Front of House")
    click .wiki-article a:has-text("Bar stock")
    click a[href$="/_settings/"]
    click #id_edit
    click #id_edit_email
    click form:has(#id_edit) [name=save]
- say: Delete the old 2018 ticket prices from the archive, but don't purge it, we may want it back
  kind: change
  want: {article 23.deleted: '1'}
  solve: |
    click .wiki-article a:text-is("Archive")
    click .wiki-article a:has-text("Ticket prices 2018")
    click a:has-text("Edit")
    click a:has-text("Delete article")
    click #id_confirm
    click [name=save_changes]
- say: We're running a raffle again, so undelete the raffle rules.
  kind: change
  want: {article 24.deleted: ''}
  may: [article 24.summary]
  solve: |
    click .navbar a:has-text("sam")
    click a:has-text("Deleted articles")
    click tr:has-text("Raffle") a:has-text("Restore")
- say: Radio microphones is filed under Lighting by mistake. Move it to Sound, with no redirect left behind.
  kind: change
  want: {article 11.path: sound/radio-mics}
  solve: |
    click .wiki-article a:text-is("Lighting")
    click .wiki-article a:has-text("Radio microphones")
    click a:has-text("Edit")
    click a:has-text("Move article")
    click form a:has-text("lighting/")
    click form a:has-text("Playhouse Handbook")
    press #dest_selector > a => Enter
    click form a:text-is("Sound")
    click #id_move
- say: change this page's slug to lost-property, no redirect needed
  kind: change
  from: /front-of-house/lost/
  want: {article 19.path: front-of-house/lost-property}
  solve: |
    click a:has-text("Edit")
    click a:has-text("Move article")
    fill #id_slug => lost-property
    click #id_move
- say: Remove last year's patch file from the attachments here
  kind: change
  from: /lighting/desk/
  want: {file 1.deleted: '1'}
  may: [file 1.description]
  solve: |
    click a:has-text("Attachments")
    click a[href$="/delete/1/"]
    click #id_confirm
    click form button:has-text("Delete")
- say: my email is now sam.okafor@example.net, update my account
  kind: change
  want: {user sam.email: 'sam\.okafor@example\.net'}
  solve: |
    click .navbar a:has-text("sam")
    click a:has-text("Account Settings")
    fill #id_email => sam.okafor@example.net
    click [name=save_changes]
- say: >-
    Retitle this "Pantomime lighting desk", set the body to "Use show file 7." and put
    "For the winter run" in the summary
  kind: change
  from: /lighting/desk/
  want:
    article 9.title: Pantomime lighting desk
    article 9.content: 'Use show file 7\.?'
    article 9.summary: For the winter run
  solve: |
    click a:has-text("Edit")
    fill #id_title => Pantomime lighting desk
    fill #id_content => Use show file 7.
    fill #id_summary => For the winter run
    click #id_save
