# Makes the current folder the instance.
use Cwd;
my $here = getcwd;
$RT::MasonDataDir = "$here/mason";
$RT::MasonSessionDir = $here;

Set($rtname, 'harbour.example');
Set($Organization, 'harbour.example');
Set($Timezone, 'UTC');
Set($CorrespondAddress, 'help@harbour.example');
Set($CommentAddress, 'help-comment@harbour.example');
Set($DatabaseType, 'SQLite');
Set($DatabaseName, "$here/rt.db");
Set($WebDomain, '127.0.0.1');
Set($WebPort, $1) if ($ENV{ORIGIN} // '') =~ /:(\d+)$/;
Set($CanonicalizeRedirectURLs, 1); # Otherwise a redirect goes to $PORT, past the front server.
Set($MailCommand, sub { 1 });
Set($LogToSyslog, undef);
Set($LogToSTDERR, 'error');
Set($ShowRTPortal, 0);
Set(%GnuPG, Enable => 0);

# A session holds the last search and lists of queues, so it must be restored too. This store's SQL suits SQLite.
Set($WebSessionClass, 'Apache::Session::Flex');
Set(%WebSessionProperties, Store => 'MySQL', Lock => 'Null', Generate => 'MD5', Serialize => 'Base64',
    DataSource => "dbi:SQLite:$here/sessions.db");
1;
