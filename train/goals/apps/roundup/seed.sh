# With mail_debug, mail goes to a file and is never sent.
mail=mail_domain=example.org,mail_host=127.0.0.1,mail_debug=mail.log
roundup-admin -i . install classic sqlite "tracker_web=http://127.0.0.1/desk/,tracker_name=Office help desk,$mail"
roundup-admin -i . initialise front-desk-42
roundup-admin -i . <<'END'
set user1 realname="Dana Whitlock" address=dana@example.org phone=2100
create user username=marco realname="Marco Bellini" address=marco@example.org roles=User password=espresso-77
create user username=yuki realname="Yuki Tanabe" address=yuki@example.org roles=User
create user username=olu realname="Olu Adeyemi" address=olu@example.org roles=User
create keyword name=hardware
create keyword name=network
create keyword name=sofware
create issue title="Printer jams on the second floor" priority=bug status=unread keyword=hardware
create issue title="VPN drops every hour" priority=urgent status=in-progress assignedto=marco keyword=network
create issue title="Projector remote is missing" priority=wish status=unread
create issue title="Payroll export fails" priority=critical status=chatting assignedto=yuki
create issue title="Guest wifi password expired" priority=bug status=testing assignedto=admin keyword=network
create issue title="Standing desks for the design team" priority=feature status=unread
create issue title="Laptop battery is swelling" priority=bug status=need-eg assignedto=olu keyword=hardware
create issue title="Calendar invites arrive twice" priority=bug status=chatting assignedto=admin
commit
END
