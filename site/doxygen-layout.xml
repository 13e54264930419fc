<!-- Doxygen's menu, with a way back to the manual. -->
<doxygenlayout version="1.0">
  <navindex>
    <tab type="user" url="../../index.html" title="Manual"/>
    <tab type="mainpage" title="Overview"/>
    <tab type="modules" title="Topics"/>
    <tab type="classlist" title="Types"/>
    <tab type="filelist" title="Headers"/>
  </navindex>
</doxygenlayout>
