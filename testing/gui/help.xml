<pqevents>
  <pqevent object="&tools;/DamBreak" command="activate" arguments=""/>
  <pqevent object="&buttons;/Help" command="activate" arguments=""/>
  &wait;
  <pqcheck object="&window;/pqHelpWindow/1QTextBrowser0" property="documentTitle" arguments="Dam Break"/>
</pqevents>
