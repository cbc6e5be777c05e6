-- The names that a component's own members must not take.
local source = require "csharp.source"

-- Unity calls any method that has one of these names, whatever it was meant for.
local MESSAGES = [[Awake FixedUpdate LateUpdate Main OnAnimatorIK OnAnimatorMove OnApplicationFocus
  OnApplicationPause OnApplicationQuit OnAudioFilterRead OnBecameInvisible OnBecameVisible
  OnBeforeTransformParentChanged OnCanvasGroupChanged OnCanvasHierarchyChanged OnChildRectTransformDimensionsChange
  OnCollisionEnter OnCollisionEnter2D OnCollisionExit OnCollisionExit2D OnCollisionStay OnCollisionStay2D
  OnConnectedToServer OnControllerColliderHit OnDestroy OnDidApplyAnimationProperties OnDisable
  OnDisconnectedFromServer OnDrawGizmos OnDrawGizmosSelected OnEnable OnFailedToConnect
  OnFailedToConnectToMasterServer OnGUI OnJointBreak OnJointBreak2D OnLevelWasLoaded OnMasterServerEvent
  OnMouseDown OnMouseDrag OnMouseEnter OnMouseExit OnMouseOver OnMouseUp OnMouseUpAsButton OnNetworkInstantiate
  OnParticleCollision OnParticleSystemStopped OnParticleTrigger OnParticleUpdateJobScheduled OnPlayerConnected
  OnPlayerDisconnected OnPostRender OnPreCull OnPreRender OnRectTransformDimensionsChange OnRectTransformRemoved
  OnRenderImage OnRenderObject OnSerializeNetworkView OnServerInitialized OnTransformChildrenChanged
  OnTransformParentChanged OnTriggerEnter OnTriggerEnter2D OnTriggerExit OnTriggerExit2D OnTriggerStay
  OnTriggerStay2D OnValidate OnWillRenderObject Reset Start Update]]

local INHERITED = [[BroadcastMessage CancelInvoke CompareTag Destroy DestroyImmediate DestroyObject
  DontDestroyOnLoad FindAnyObjectByType FindFirstObjectByType FindObjectOfType FindObjectsByType
  FindObjectsOfType GetComponent GetComponentInChildren GetComponentInParent GetComponentIndex GetComponents
  GetComponentsInChildren GetComponentsInParent Instantiate InstantiateAsync Invoke InvokeRepeating IsInvoking
  SendMessage SendMessageUpwards StartCoroutine StopAllCoroutines StopCoroutine TryGetComponent animation audio
  camera collider collider2D constantForce destroyCancellationToken didAwake didStart enabled gameObject
  hideFlags hingeJoint isActiveAndEnabled light name networkView particleSystem print renderer rigidbody
  rigidbody2D runInEditMode tag transform transformHandle]]

local OWN = [[Agent Brain Expect Log OnJoin OnLeave OnTick Variants active label stateEntered
  stateExited team variant]]

return table.concat({ source.KEYWORDS, source.TYPES, MESSAGES, INHERITED, OWN }, " ")
