# Loads Debian's Redmine with the current folder as its instance. Debian looks for that below its own folder.
ENV["REDMINE_INSTANCE"] = "../../../..#{Dir.pwd}"
require "/usr/share/redmine/config/environment"
