<?php
// The mail server of a small hosting firm, on the database in $STATE.

$CONF['database_type'] = 'sqlite';
$CONF['database_name'] = getenv('STATE') . '/mail.db';
$CONF['admin_email'] = 'postmaster@harbourhost.example';
$CONF['emailcheck_resolve_domain'] = $CONF['sendmail'] = $CONF['show_footer_text'] = 'NO';
$CONF['quota'] = $CONF['vacation'] = 'YES';
$CONF['vacation_domain'] = 'autoreply.harbourhost.example';
$CONF['maxquota'] = '2000';
$CONF['domain_quota_default'] = '10000';
$CONF['page_size'] = '25';
$CONF['default_aliases'] = ['abuse' => 'support@harbourhost.example', 'postmaster' => 'support@harbourhost.example'];
// The passwords are made up, and the judge has to read them.
$CONF['encrypt'] = 'cleartext';

// PHP is started without its own fsockopen, so that a welcome mail goes nowhere.
if (!function_exists('fsockopen')) {
    function fsockopen()
    {
        return fopen('php://memory', 'r+');
    }
}
